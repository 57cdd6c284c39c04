// Tests what tuning gave on rows that it never saw, and writes down what a reader should know.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "models/risk/assessment.h"
#include "models/risk/steps/fitted.h"
#include "models/risk/steps/tuning.h"

namespace clotscan::risk {

Cohort cohort_of(const FeatureTable& table, std::span<const std::size_t> rows, Outcome outcome);

Performance test_learner(const Tuned& tuned, std::size_t learner, const FeatureTable& table,
                         std::span<const std::size_t> rows, learners::Run run);

// `split` holds rows of the table, and `fitted` is the chosen learner. All is filled but the
// validation on later years.
Analysis analyse(const FeatureTable& table, const Split& split, const Recipe& recipe,
                 const Tuned& tuned, const Fitted& fitted, learners::Run run);

// Sentences on what limits the model: too few events, no signal, features that overlap.
std::vector<std::string> cautions(const Analysis& analysis, const Tuned& tuned);

}  // namespace clotscan::risk
