// The stays' measurements and drug orders, in standard units and in order of time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "corpora/clinical/drug_rules.h"
#include "corpora/clinical/measurement.h"
#include "corpora/clinical/measurement_kinds.h"
#include "models/risk/warning/stay_index.h"

namespace clotscan::risk::warning {

// The first four are those of MeasurementRole. The values are part of the model file's format.
enum class Role : std::uint8_t { vital, lab, fixed, output, drug };

// What readings are of: one kind of measurement, one group of drugs, or one fact of history.
struct Signal {
  std::string name;
  std::string unit;
  Role role = Role::vital;

  bool operator==(const Signal&) const = default;
};

enum class Flag : std::uint8_t { none, normal, abnormal };

struct Reading {
  Elapsed taken;
  Elapsed known;  // Never before `taken`.
  float value;    // NaN if there is only a flag.
  std::uint16_t signal;
  Flag flag;
};

struct Timing {
  Elapsed taken;
  Elapsed known;
};

// A bare date counts from the end of its day.
inline Timing timing_of(const Measurement& measurement, const Stay& stay) {
  const auto time = surely_by(measurement.time);
  const Elapsed taken =
      stay.elapsed(measurement.elapsed ? stay.start() + time.time_since_epoch() : time);
  if (!measurement.recorded) return {taken, taken};
  return {taken, std::max(taken, stay.elapsed(surely_by(*measurement.recorded)))};
}

struct Chart {
  std::vector<Reading> passing;  // Both by `taken`, and then as they were added.
  std::vector<Reading> fixed;
  std::optional<Time> first_treatment;   // With an anticoagulant, at a dose for VTE.
  std::optional<Time> first_study_drug;  // See DrugUse::in_study.
  // Measurements outside these times are not kept, apart from earlier fixed ones.
  Elapsed kept_from = -longest_stay;
  Elapsed kept_until = longest_stay;
};

// Add records in any order, and then call finish(). Each that is kept takes 16 bytes.
class Charts {
 public:
  // How a signal's measurements fared, among those at times that are kept.
  struct Tally {
    std::size_t kept = 0;
    std::size_t impossible = 0;
    std::size_t in_other_units = 0;
    std::string other_unit;  // The first of them.
    bool has_study_drugs = false;
  };

  explicit Charts(std::vector<Stay> stays);
  Charts(const Charts&) = delete;
  Charts& operator=(const Charts&) = delete;

  // Saves memory where the times of prediction are known before the measurements are added.
  void keep_only(std::size_t stay, Elapsed from, Elapsed until);
  void add(const Measurement& measurement);
  void add(const DrugOrder& order, const DrugRules& rules);
  void finish();

  [[nodiscard]] const std::vector<Stay>& stays() const { return stays_; }
  void set_outcome(std::size_t stay, bool event, std::optional<Time> onset);
  [[nodiscard]] const Chart& chart(std::size_t stay) const { return charts_[stay]; }
  [[nodiscard]] const std::vector<Signal>& signals() const { return signals_; }
  [[nodiscard]] std::optional<std::size_t> find_signal(std::string_view name) const;
  [[nodiscard]] const Tally& tally(std::size_t signal) const { return tallies_[signal]; }
  // What was left out, and why.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  // One way in which the source writes a signal.
  struct Spelling {
    std::string name;
    std::string code;
    std::string unit;
    MeasurementKind kind;
    std::uint16_t signal;
  };
  using SpellingKey = std::tuple<std::string_view, std::string_view, std::string_view>;

  std::optional<std::size_t> stay_of(const Measurement& measurement);
  const Spelling& spelling_of(const Measurement& measurement);
  std::uint16_t signal_number(Signal signal);
  void add_history(std::size_t stay);

  std::vector<Stay> stays_;
  StayIndex index_;
  std::vector<Chart> charts_;
  std::vector<Signal> signals_;
  std::vector<Tally> tallies_;
  std::map<std::string, std::uint16_t, std::less<>> signal_numbers_;
  // A model keeps the own_name() of a measurement that was unknown when it was trained.
  std::map<std::string, std::uint16_t, std::less<>> by_own_name_;
  std::deque<Spelling> spellings_;
  std::map<SpellingKey, const Spelling*> spellings_by_key_;
  std::array<const Spelling*, 1024> recent_spellings_{};
  // Rows come in runs of one stay.
  std::string last_id_;
  std::optional<std::size_t> last_stay_;

  std::size_t measurements_without_stay_ = 0;
  std::size_t measurements_without_start_ = 0;
  std::size_t measurements_in_words_ = 0;
  std::size_t orders_without_stay_ = 0;
  std::size_t unclear_orders_ = 0;
  std::size_t day_only_orders_ = 0;
};

}  // namespace clotscan::risk::warning
