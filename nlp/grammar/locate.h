// Finds a vessel for each statement whose own sentence gave none, from the rest of the report.
#pragma once

#include "nlp/grammar/exam.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

// Removes the statements that are about no vein or pulmonary artery.
void locate_statements(Statements& statements, const Exam& exam);

}  // namespace clotscan::nlp
