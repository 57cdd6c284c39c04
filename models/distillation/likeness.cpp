#include "models/distillation/likeness.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "models/metrics/score_text.h"

namespace clotscan::models {
namespace {

struct Agreement {
  explicit Agreement(const metrics::ConfusionMatrix& matrix) {
    for (std::size_t i = 0; i < matrix.classes().size(); ++i) {
      by_class.push_back({matrix.count(i, i), matrix.true_count(i)});
      overall.hits += matrix.count(i, i);
    }
    overall.trials = matrix.total();
  }

  metrics::Proportion overall;
  std::vector<metrics::Proportion> by_class;
};

}  // namespace

std::string to_text(const Likeness& likeness) {
  std::vector<metrics::TextRow> rows{{"Teacher's class", "held out", "agreement (95% CI)"}};
  const auto add = [&](const std::string& name, metrics::Proportion agreed) {
    rows.push_back({name, std::to_string(agreed.trials), metrics::show(wilson(agreed))});
  };
  const Agreement agreement(likeness.held_out);
  for (std::size_t i = 0; i < agreement.by_class.size(); ++i) {
    add(likeness.held_out.classes()[i], agreement.by_class[i]);
  }
  add("All", agreement.overall);

  const auto speed = [](const char* name, double rate) {
    return metrics::TextRow{name, fmt::to_string(fmt::group_digits(std::llround(rate)))};
  };
  return fmt::format("{}{}The student runs at {:.2f} times its teacher's speed.\n",
                     metrics::align(rows),
                     metrics::align({{"Speed", "reports/s"},
                                     speed("Teacher", likeness.teacher_speed),
                                     speed("Student", likeness.student_speed)}),
                     likeness.student_speed / likeness.teacher_speed);
}

std::string to_json(const Likeness& likeness) {
  using Json = nlohmann::ordered_json;
  const auto describe = [](metrics::Proportion agreed) {
    const metrics::Score score = wilson(agreed);
    return Json{{"held_out", agreed.trials},
                {"agreement", score ? Json(score->value) : Json()},
                {"interval", score ? Json::array({score->low, score->high}) : Json()}};
  };
  const Agreement agreement(likeness.held_out);
  Json all = describe(agreement.overall);
  for (std::size_t i = 0; i < agreement.by_class.size(); ++i) {
    all["classes"][likeness.held_out.classes()[i]] = describe(agreement.by_class[i]);
  }
  all["teacher_reports_per_second"] = likeness.teacher_speed;
  all["student_reports_per_second"] = likeness.student_speed;
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace clotscan::models
