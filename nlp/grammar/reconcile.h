// Weighs a report's statements against each other: addendum over impression over findings.
#pragma once

#include <vector>

#include "nlp/grammar/exam.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

// Returns the findings, each marked as overruled or in need of review where it is.
std::vector<Finding> reconcile(const Statements& statements, const Exam& exam);

}  // namespace clotscan::nlp
