// The options of `simulate` that say what experiment to run.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "active_learning/simulation/experiment.h"
#include "tools/cli/learner_settings.h"

namespace clotscan::cli {

class SimulateSettings {
 public:
  std::vector<Option> options();

  // Settings that contradict each other are a UsageError.
  [[nodiscard]] active::Experiment experiment() const;
  // Differs for any two sets of options that could give different results.
  [[nodiscard]] std::string spell_out() const;
  [[nodiscard]] const std::string& vectors_file() const { return learner_.vectors.file; }

 private:
  static constexpr std::uint64_t unset = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] active::Protocol protocol() const;
  [[nodiscard]] std::vector<models::TrainingOptions> learners() const;

  std::vector<std::string> strategies_;
  std::vector<std::string> learners_;
  LearnerSettings learner_;
  std::string protocol_ = "default";
  std::string split_;
  std::uint64_t initial_ = unset;
  std::uint64_t batch_ = unset;
  std::uint64_t budget_ = unset;
  std::uint64_t repeats_ = unset;
  double budget_share_ = 0;  // Zero leaves the protocol's.
  double test_share_ = active::Protocol().test_share;
  std::uint64_t seed_ = 0;
};

}  // namespace clotscan::cli
