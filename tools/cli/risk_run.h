// What the recipes share in `risk train` and `risk score`. Each recipe is a command of its own,
// named "risk train RECIPE"; `risk score` is one command, and the model says how to read its input.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpora/table/table_reader.h"
#include "models/risk/training.h"
#include "tools/cli/command.h"
#include "tools/workspace/workspace.h"

namespace clotscan::cli {

// The names of the options that differ from their twins in a command that was never called.
std::vector<std::string_view> given_options(std::span<const Option> called,
                                            std::span<const Option> uncalled);

// A UsageError for the first of `given` that is not among `allowed`, which spaces separate.
void refuse_with_workspace(std::span<const std::string_view> given, std::string_view allowed);

class RiskTraining {
 public:
  // Those of options_after that a workspace takes too.
  static constexpr std::string_view own_options =
      "-o,--output --report --json --folds --test-share --prevalence --store --seed --threads";

  // `own`, and then those above. Only an event has --prevalence and --store.
  std::vector<Option> options_after(std::vector<Option> own, risk::Outcome outcome);
  // Call it before reading `inputs`: it refuses a wrong call, and outputs that cannot be written.
  void check_call(std::span<const std::string> inputs) const;
  // Null unless `path` is a workspace, which is then the one that --store means.
  workspace::Workspace* open_if_workspace(const std::string& path);
  [[nodiscard]] bool names_an_output() const {
    return !output_.empty() || !report_.empty() || json_ || store_;
  }
  [[nodiscard]] learners::Run run() const { return {.seed = seed_, .threads = threads_}; }

  // Trains with a progress bar, and writes the model, the report, the scores and the notes.
  void train(risk::Plan plan, std::optional<int> later_from = {});

 private:
  std::string output_;
  std::string report_;
  std::optional<workspace::Workspace> workspace_;
  bool store_ = false;
  bool json_ = false;
  std::uint64_t folds_ = 5;
  double test_share_ = 0.2;
  double prevalence_ = 0;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
};

// The options of `risk score` that every recipe takes.
struct RiskScoreCall {
  std::string table;
  std::string output;
  std::string format;
  std::uint64_t reasons = 3;  // For each row. 0: none, which is faster.
  std::uint64_t threads = 1;
  TableOptions reading;  // --encoding and --sheet.
};

// Scores with the models of a recipe that builds its features from more than one table.
class RecipeScoring {
 public:
  virtual ~RecipeScoring() = default;
  // Added to those of `risk score`.
  virtual std::vector<Option> options() = 0;
  virtual void run(const risk::RiskModel& model, const RiskScoreCall& call) = 0;
};

// Defined in risk_warning.cpp, beside the command "risk train warning".
std::unique_ptr<RecipeScoring> warning_scoring();

}  // namespace clotscan::cli
