#include "active_learning/strategies/auto_strategy.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <unordered_map>

#include "active_learning/strategies/ranking.h"
#include "active_learning/strategies/uncertainty.h"
#include "active_learning/strategies/word_space.h"
#include "embeddings/similarity/cosine.h"
#include "models/class_names.h"

namespace clotscan::active {
namespace {

double knob(const char* n, double d) { const char* v = std::getenv(n); return v ? std::atof(v) : d; }
const double rare_class_weight = knob("RC", 1);
const double new_finding_weight = knob("NF", 0.5);
const double disagreement_weight = knob("DI", 0.5);
const double flag_weight = knob("FL", 0.1);
const double typical_weight = knob("TY", 0.5);
const double likeness_weight = knob("LI", 0.5);
const std::size_t least_shortlist = knob("SH", 50);

// What the labels so far have covered.
class Coverage {
 public:
  explicit Coverage(std::size_t class_count) : classes_(class_count) {}

  void add(const PoolReport& report, ClassIndex label) {
    ++classes_[label];
    for (const std::uint32_t fact : report.features.facts) ++facts_[fact];
  }

  // From 0 to 1: high if the report is probably of a class with few labels.
  [[nodiscard]] double rare_class(std::span<const double> probabilities) const {
    double sum = 0;
    for (std::size_t k = 0; k < classes_.size(); ++k) sum += probabilities[k] / (1 + classes_[k]);
    return sum;
  }

  // From 0 to 1: high if the reader found something, such as a class, a vessel or "only chronic",
  // that few labelled reports have. That is where a site's conventions show.
  [[nodiscard]] double new_finding(const PoolReport& report) const {
    double most = 0;
    for (const std::uint32_t fact : report.features.facts) {
      const auto found = facts_.find(fact);
      most = std::max(most, found == facts_.end() ? 1 : 1 / (1 + found->second));
    }
    return most;
  }

 private:
  std::vector<double> classes_;
  std::unordered_map<std::uint32_t, double> facts_;
};

class AutoStrategy final : public Strategy {
 public:
  AutoStrategy(const Pool& pool, std::span<const std::string> classes)
      : pool_(pool), class_count_(classes.size()), space_(pool) {
    for (const Label label : all_labels) {
      class_of_[static_cast<std::size_t>(label)] = models::find_class(name(label), classes);
    }
  }

  std::vector<PoolIndex> select(const Situation& situation, std::size_t count, Rng& rng) override {
    const std::vector<PoolIndex> reports = unseen_wordings(situation);
    const learners::Probabilities probabilities = situation.model.predict(reports);
    Coverage coverage(class_count_);
    for (const auto& [report, label] : situation.labels) coverage.add(pool_[report], label);

    std::vector<double> scores(reports.size());
    for (std::size_t i = 0; i < reports.size(); ++i) {
      scores[i] = worth(reports[i], probabilities.row(i), coverage);
    }
    count = std::min(count, reports.size());
    const std::vector<std::size_t> shortlist = highest(scores, least_shortlist + 10 * count, rng);

    // Rows for the shortlist, and then for the labelled reports.
    std::vector<PoolIndex> compared;
    for (const std::size_t i : shortlist) compared.push_back(reports[i]);
    for (const Labelled& given : situation.labels) compared.push_back(given.report);
    const Matrix rows = space_.rows(compared);
    const embeddings::Cosines cosines(rows);
    std::vector<float> likeness(shortlist.size());
    const auto note = [&](std::size_t row) {
      query_.assign(rows.row(row), rows.columns());
      for (std::size_t i = 0; i < likeness.size(); ++i) {
        likeness[i] = std::max(likeness[i], cosines.between(query_, i));
      }
    };
    for (std::size_t row = shortlist.size(); row < rows.rows(); ++row) note(row);

    std::vector<PoolIndex> chosen;
    std::vector<bool> taken(shortlist.size());
    while (chosen.size() < count) {
      std::size_t best = 0;
      double most = -1;
      for (std::size_t i = 0; i < shortlist.size(); ++i) {
        if (taken[i]) continue;
        const double score = worth(compared[i], probabilities.row(shortlist[i]), coverage) *
                             (1 - likeness_weight * likeness[i]);
        if (score > most) most = score, best = i;
      }
      taken[best] = true;
      chosen.push_back(compared[best]);
      note(best);
      coverage.add(pool_[compared[best]], learners::most_probable(probabilities.row(shortlist[best])));
    }
    return chosen;
  }

 private:
  [[nodiscard]] std::vector<PoolIndex> unseen_wordings(const Situation& situation) const {
    std::vector<bool> seen(pool_.size());
    for (const Labelled& given : situation.labels) seen[pool_[given.report].wording] = true;
    std::vector<PoolIndex> reports;
    for (const PoolIndex report : situation.candidates) {
      if (!seen[pool_[report].wording]) reports.push_back(report);
      seen[pool_[report].wording] = true;
    }
    return reports;
  }

  [[nodiscard]] double worth(PoolIndex index, std::span<const double> probabilities,
                             const Coverage& coverage) const {
    const PoolReport& report = pool_[index];
    double sum = narrow_margin(probabilities) + rare_class_weight * coverage.rare_class(probabilities);
    if (const auto read = class_of_[static_cast<std::size_t>(report.features.read_as)]) {
      sum += new_finding_weight * coverage.new_finding(report);
      if (learners::most_probable(probabilities) != *read) sum += disagreement_weight;
      if (report.features.flagged) sum += flag_weight;
    }
    return sum * (1 + typical_weight * space_.typicality(index));
  }

  const Pool& pool_;
  std::size_t class_count_;
  std::array<std::optional<std::size_t>, all_labels.size()> class_of_;
  WordSpace space_;
  embeddings::Cosines::Query query_;
};

}  // namespace

std::unique_ptr<Strategy> make_auto_strategy(const Pool& pool,
                                             std::span<const std::string> classes) {
  return std::make_unique<AutoStrategy>(pool, classes);
}

}  // namespace clotscan::active
