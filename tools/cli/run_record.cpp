#include "tools/cli/run_record.h"

#include <fmt/format.h>

namespace clotscan::cli {

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "Note: {}\n", note);
}

void print_record(const models::ClassifierInfo& classifier) {
  print_notes(classifier.notes);
  fmt::print(stderr, "clotscan {}, lexicon {}, model {}\n", CLOTSCAN_VERSION,
             classifier.lexicon_version, classifier.model);
}

}  // namespace clotscan::cli
