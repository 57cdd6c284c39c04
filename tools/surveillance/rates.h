// Episodes per 1,000 admissions, beside what codes alone would show. docs/surveillance.md has the
// method.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/metrics/estimate.h"
#include "tools/surveillance/selection.h"

namespace clotscan::surveillance {

inline constexpr int most_months = 2400;

// How far codes can be set beside imaging.
enum class CodeCover : std::uint8_t {
  complete,
  partial,       // Some admissions have no codes yet, so the rate may move.
  missing,       // Too many have none to give a rate.
  incomparable,  // Codes cannot tell this origin.
};

// Whether a month's records are all there. Only complete months are judged.
enum class Coverage : std::uint8_t {
  complete,
  early,        // The records begin in it, or too shortly before to show earlier discharges.
  in_progress,  // They end in it, or it is not over.
  no_reports,   // It lies before the first report, or after the last.
};

enum class Signal : std::uint8_t { none, high, low };

// Each is spelt as in the code.
std::string_view name(CodeCover cover);
std::string_view name(Coverage coverage);
std::string_view name(Signal signal);

struct Counts {
  std::uint64_t admissions = 0;
  std::uint64_t with_codes = 0;  // Admissions that have a code of any kind,
  std::uint64_t by_codes = 0;    // and those that have one for VTE.
  std::uint64_t episodes = 0;
  metrics::Proportion capture;  // Of the episodes that have code data, those with a VTE code.
  bool comparable = true;

  [[nodiscard]] CodeCover code_cover() const;
  // Both are per 1,000, and unset without admissions.
  [[nodiscard]] metrics::Score rate() const;
  [[nodiscard]] metrics::Score codes_rate() const;
};

struct Limits {
  double low = 0;  // Per 1,000. A rate that equals one is within them.
  double high = 0;
};

struct MonthlyRate {
  Month month;
  Counts counts;
  Coverage coverage = Coverage::complete;
  std::optional<Limits> limits;
  Signal signal = Signal::none;
  std::array<std::uint64_t, static_cast<std::size_t>(last(Origin{})) + 1> by_origin{};
};

struct Rates {
  Selection selection;  // With its months and origins set.
  Counts total;
  std::vector<MonthlyRate> months;  // Without gaps.
  std::optional<double> centre;     // The rate of the complete months together.
  std::map<Label, Counts> classes;
  std::map<std::string, Counts> wards;
  std::map<Coding, std::uint64_t> codings;

  // These, and MonthlyRate::by_origin, are of every origin, whichever are selected.
  std::map<Origin, Counts> origins;
  Counts acquired;
  std::uint64_t left_out = 0;  // Episodes that do not count, such as chronic ones.
};

struct Span {
  std::chrono::local_seconds first;
  std::chrono::local_seconds last;
};

// How far the records reach.
struct Extent {
  std::optional<Span> reports;
  std::optional<Span> admissions;
  std::chrono::local_seconds now;
};

// Some admissions that are alike.
struct StayGroup {
  Month month;
  std::string_view ward;
  bool has_codes = false;
  std::optional<Label> label;  // As in Stay.
  std::optional<Origin> origin;
  std::uint64_t count = 1;
};

struct EpisodeFacts {
  Month month;
  std::string_view ward;
  Label label = Label::no_vte;
  Origin origin = Origin::unplaced;
  Coding coding = Coding::no_code_data;
  bool counts = true;
};

// Takes admissions and episodes in any order, and passes over those that are not selected.
class RateCounter {
 public:
  // The selection's months must be set. A UsageError past most_months. Without origins, it takes
  // those of admissions, or any if there are no admissions at all.
  RateCounter(Selection selection, const Extent& extent, const EpisodeSettings& settings);

  void add(const StayGroup& stays);
  void add(const EpisodeFacts& episode);
  [[nodiscard]] Rates finish() &&;

 private:
  // Null unless the month and the ward are selected.
  MonthlyRate* place(Month month, std::string_view ward);
  // Applies `change` to each figure that a clot belongs to.
  void for_figures(MonthlyRate& month, std::string_view ward, Label label, Origin origin,
                   bool is_selected, const auto& change);

  Rates rates_;
  std::uint64_t flagged_ = 0;    // Admissions whose VTE codes tell their origin,
  std::uint64_t unflagged_ = 0;  // and those whose codes do not.
};

}  // namespace clotscan::surveillance
