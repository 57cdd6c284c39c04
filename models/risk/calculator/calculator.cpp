#include "models/risk/calculator/calculator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "corpora/error.h"
#include "models/risk/calculator/form.h"
#include "models/risk/warning/warning_model.h"

namespace clotscan::risk {
namespace {

TextTable row_of(const std::vector<Field>& fields, std::map<std::string, std::string> typed) {
  std::vector<std::pair<std::string, std::string>> cells;
  for (const Field& field : fields) {
    const auto text = typed.extract(field.feature.name);
    cells.emplace_back(field.feature.name, text ? text.mapped() : "");
  }
  if (!typed.empty()) throw UsageError("a value has a name that is not among the model's fields");
  return make_row_table(cells);
}

std::vector<Push> largest_first(const std::vector<Input>& inputs, const FilledForm& filled,
                                const Prediction& prediction) {
  std::vector<Push> pushes;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (prediction.pushes[i] == 0) continue;
    pushes.push_back({&inputs[i].feature, filled.inputs[i], prediction.pushes[i]});
  }
  std::ranges::stable_sort(pushes, std::greater(), [](Push one) { return std::abs(one.push); });
  return pushes;
}

}  // namespace

std::vector<Calculator> Calculator::of(const RiskModel& model, const std::string& source) {
  std::vector<warning::Layout> layouts;
  if (model.recipe == "warning") layouts = warning::ModelSettings::of(model).layouts;
  std::vector<Calculator> all;
  all.reserve(model.parts.size());
  for (const ModelPart& part : model.parts) {
    all.push_back({part,
                   layouts.empty() ? table_form(part.predictor)
                                   : chart_form(part.predictor, layouts[all.size()]),
                   source});
  }
  return all;
}

Calculator::Calculator(ModelPart part, std::shared_ptr<const Form> form, const std::string& source)
    : part_(std::move(part)),
      form_(std::move(form)),
      fields_(form_->fields()),
      record_(read_track_record(part_.summary, source)),
      base_(part_.predictor.base()) {}

Answer Calculator::answer(const std::map<std::string, std::string>& typed) const {
  const FilledForm filled = form_->fill(row_of(fields_, typed));
  Answer answer{.doubt = filled.doubt, .entries = filled.entries};
  if (const auto blocked = std::ranges::find(answer.entries, true, &Entry::blocks);
      blocked != answer.entries.end()) {
    answer.doubt = fields_[blocked - answer.entries.begin()].feature.name + " needs correcting";
  }
  if (!answer.doubt.empty()) return answer;

  Matrix rows = Matrix::dense(filled.scored.size());
  rows.append({filled.scored});
  const Prediction prediction = predictor().predict(rows, {.explain = true}).front();
  answer.doubt = predictor().doubt(prediction);
  if (prediction.doubt == Doubt::none) {
    answer.value = prediction.value;
    answer.pushes = largest_first(predictor().inputs(), filled, prediction);
  } else if (prediction.doubt == Doubt::out_of_range) {
    const std::string& doubted = predictor().inputs()[prediction.doubted_input].feature.name;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i].feature.name != doubted) continue;
      answer.entries[i].problem = "Far outside the training range.";
      answer.entries[i].blocks = true;
    }
  }
  return answer;
}

}  // namespace clotscan::risk
