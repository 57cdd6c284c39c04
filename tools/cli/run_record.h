// What a command tells standard error about its run, to be kept with the results.
#pragma once

#include <string>
#include <vector>

#include "models/report_classifier.h"

namespace clotscan::cli {

void print_notes(const std::vector<std::string>& notes);
// The classifier's notes, and the versions of the program, the lexicon and the model.
void print_record(const models::ClassifierInfo& classifier);

}  // namespace clotscan::cli
