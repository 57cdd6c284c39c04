// Reads a report sentence by sentence, and notes what each says about thrombus.
#pragma once

#include "nlp/grammar/document.h"
#include "nlp/grammar/exam.h"
#include "nlp/grammar/statement.h"

namespace clotscan::nlp {

// In the order of the text. History, other studies and hypotheses are left out.
void find_statements(const Document& document, const Exam& exam, Statements& statements);

}  // namespace clotscan::nlp
