// IMPROVE, IMPROVEDD, Wells, Padua and Caprini, from named items (see docs/clinical-scores.md).
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// What is known of one patient, by item: 1 or 0 for yes or no, or a number, as for "age". An item
// that is absent or NaN is unknown, which is not the same as no.
using ScoreItems = std::map<std::string, double, std::less<>>;

// The item that a table's column holds: "Prior VTE" gives "previous_vte".
std::optional<std::string_view> score_item_of(std::string_view column);

// The least and the most that a score can be, whatever its unknown items are.
struct ScoreRange {
  int low = 0;
  int high = 0;

  // Unset unless the known items settle the score.
  [[nodiscard]] std::optional<int> exact() const {
    return low == high ? std::optional(low) : std::nullopt;
  }
  bool operator==(const ScoreRange&) const = default;
};

struct ClinicalScore {
  struct Condition {
    std::string_view item;
    int points = 0;
    double from = 1;  // It holds if the item is at least this.
  };
  // One line of the published table. It gives the points of its best condition that holds.
  using Criterion = std::vector<Condition>;

  std::string_view name;  // "IMPROVE".
  int at_risk_from = 0;
  std::vector<Criterion> criteria;

  [[nodiscard]] ScoreRange score(const ScoreItems& items) const;
  // Unset if the range lies on both sides of at_risk_from.
  [[nodiscard]] std::optional<bool> at_risk(const ScoreRange& range) const;
  // Each item once, in the order of the criteria.
  [[nodiscard]] std::vector<std::string_view> items() const;
};

// All five.
std::span<const ClinicalScore> clinical_scores();
const ClinicalScore& improve_score();

}  // namespace clotscan
