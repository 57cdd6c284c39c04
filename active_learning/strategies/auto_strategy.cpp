// Scores every candidate by its worth, and then picks from the best one at a time, as if each pick
// were already labelled.
#include "active_learning/strategies/auto_strategy.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "active_learning/strategies/coverage.h"
#include "active_learning/strategies/ranking.h"
#include "active_learning/strategies/word_space.h"
#include "embeddings/similarity/cosine.h"

namespace clotscan::active {
namespace {

// Spreading takes time by the square of a batch. The rest of a larger one goes by worth alone.
constexpr std::size_t most_spread = 100;

// A report loses half its worth once a labelled one is as like it as its own neighbours are, and
// little before that. Plain distance from the labels would pick oddities, which teach less.
double novelty(double likeness, double neighbourhood) {
  if (likeness == 0) return 1;
  return likeness >= neighbourhood ? 0.5 : 1 - std::pow(likeness / neighbourhood, 6) / 2;
}

// The candidates, one for each wording, and what is known of them.
struct Field {
  std::vector<PoolIndex> reports;
  learners::Probabilities probabilities;
  std::vector<double> worths;
};

class AutoStrategy final : public Strategy {
 public:
  AutoStrategy(const Pool& pool, std::span<const std::string> classes)
      : pool_(pool), nothing_covered_(classes), space_(pool) {}

  std::vector<PoolIndex> select(const Situation& situation, std::size_t count, Rng& rng) override {
    Coverage coverage = nothing_covered_;
    for (const auto& [report, label] : situation.labels)
      coverage.add(pool_[report].features, label);
    Field field{.reports = unseen_wordings(situation)};
    field.probabilities = situation.model.predict(field.reports);
    for (std::size_t i = 0; i < field.reports.size(); ++i) {
      field.worths.push_back(worth(field, i, coverage));
    }

    std::vector<PoolIndex> chosen =
        spread(field, situation.labels, std::move(coverage), std::min(count, most_spread), rng);
    if (count <= most_spread) return chosen;
    const std::set taken(chosen.begin(), chosen.end());
    for (const std::size_t i : highest(field.worths, count, rng)) {
      if (chosen.size() < count && !taken.contains(field.reports[i]))
        chosen.push_back(field.reports[i]);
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

  [[nodiscard]] double worth(const Field& field, std::size_t i, const Coverage& coverage) const {
    return coverage.worth(pool_[field.reports[i]].features, field.probabilities.row(i));
  }

  // The best of all, and then the best of each of the reader's classes, which ties could crowd out.
  std::vector<std::size_t> shortlist(const Field& field, std::size_t count, Rng& rng) const {
    std::vector<std::size_t> listed = highest(field.worths, 50 + 10 * count, rng);
    std::vector<bool> is_listed(field.reports.size());
    for (const std::size_t i : listed) is_listed[i] = true;
    for (const Label label : all_labels) {
      std::vector<std::size_t> members;
      std::vector<double> worths;
      for (std::size_t i = 0; i < field.reports.size(); ++i) {
        if (is_listed[i] || pool_[field.reports[i]].features.read_as != label) continue;
        members.push_back(i);
        worths.push_back(field.worths[i]);
      }
      for (const std::size_t at : highest(worths, count, rng)) listed.push_back(members[at]);
    }
    return listed;
  }

  std::vector<PoolIndex> spread(const Field& field, std::span<const Labelled> labels,
                                Coverage coverage, std::size_t count, Rng& rng) {
    const std::vector<std::size_t> listed = shortlist(field, count, rng);
    std::vector<PoolIndex> reports;  // Those listed, and then those labelled.
    reports.reserve(listed.size() + labels.size());
    for (const std::size_t i : listed) reports.push_back(field.reports[i]);
    for (const Labelled& given : labels) reports.push_back(given.report);
    const Matrix rows = space_.rows(reports);
    const embeddings::Cosines cosines(rows);

    std::vector<float> likeness(listed.size());  // To the nearest that is labelled or chosen.
    const auto cover = [&](std::size_t row) {
      query_.assign(rows.row(row), rows.columns());
      for (std::size_t i = 0; i < listed.size(); ++i) {
        likeness[i] = std::max(likeness[i], cosines.between(query_, i));
      }
    };
    for (std::size_t row = listed.size(); row < rows.rows(); ++row) cover(row);

    constexpr double taken = -1;
    std::vector<double> scores(listed.size());
    std::vector<PoolIndex> chosen;
    while (chosen.size() < std::min(count, listed.size())) {
      for (std::size_t i = 0; i < listed.size(); ++i) {
        if (scores[i] == taken) continue;
        scores[i] = worth(field, listed[i], coverage) *
                    novelty(likeness[i], space_.neighbourhood(reports[i]));
      }
      const std::size_t best = std::ranges::max_element(scores) - scores.begin();
      scores[best] = taken;
      chosen.push_back(reports[best]);
      cover(best);
      coverage.add(pool_[reports[best]].features,
                   learners::most_probable(field.probabilities.row(listed[best])));
    }
    return chosen;
  }

  const Pool& pool_;
  Coverage nothing_covered_;
  WordSpace space_;
  embeddings::Cosines::Query query_;
};

}  // namespace

std::unique_ptr<Strategy> make_auto_strategy(const Pool& pool,
                                             std::span<const std::string> classes) {
  return std::make_unique<AutoStrategy>(pool, classes);
}

}  // namespace clotscan::active
