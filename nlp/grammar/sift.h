// Settles which statements are about thrombus in this examination at all.
#pragma once

#include "nlp/grammar/exam.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

// Turns the hints that the report bears out into signs. Removes the signs that it explains
// otherwise, and the asides that it does not support.
void sift_statements(Statements& statements, const Exam& exam);

}  // namespace clotscan::nlp
