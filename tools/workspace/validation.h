// The random sample that scores come from, and that no model is trained on.
#pragma once

#include <array>

#include "corpora/label.h"
#include "corpora/report.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

// By the class that a report was given when it was first imported. Each is sampled in proportion
// to the square root of its size, so rare positives are not missed, and estimates need weights.
enum class Stratum : std::uint8_t { negative, doubtful, positive };
inline constexpr std::array all_strata{Stratum::negative, Stratum::doubtful, Stratum::positive};

struct SampledReport {
  ReportKey key{};
  Stratum stratum = Stratum::negative;
  Label label = Label::no_vte;     // Final.
  std::optional<Label> predicted;  // By what is applied now.
  Report report;                   // With its text, for scoring a model that is not yet applied.
};

struct StratumSize {
  // The reports that the sample stands for: its own, and all that have no label.
  std::size_t population = 0;
  std::size_t drawn = 0;
  std::size_t labelled = 0;  // A report's inclusion probability is labelled / population.
};

struct ValidationSample {
  std::vector<SampledReport> reports;  // Those with a final label, in the order of drawing.
  std::array<StratumSize, all_strata.size()> strata;
  // The final labels outside the sample, by Label. They are known, and need no estimate.
  std::array<std::size_t, all_labels.size()> labelled_outside{};
};

// Passes over every report, but reads only the sample's texts.
ValidationSample read_validation_sample(Workspace& workspace);

// Adds up to `count` unlabelled reports. next_report calls it whenever the sample runs out.
void draw_validation_sample(Workspace& workspace, std::size_t count);

}  // namespace clotscan::workspace
