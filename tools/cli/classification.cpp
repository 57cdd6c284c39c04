#include "tools/cli/classification.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "corpora/output_file.h"
#include "models/reader_classifier.h"
#include "tools/cli/options.h"

namespace clotscan::cli {

std::vector<Option> ClassificationSettings::options_after(std::vector<Option> own) {
  own.push_back(output_option(output));
  own.push_back(
      {"--lexicon", "FILE", "Add a site's own phrases; may be repeated", List{&lexicons}});
  own.push_back(threads_option(threads));
  std::ranges::copy(input_options(reading), std::back_inserter(own));
  return own;
}

Classification::Classification(const ClassificationSettings& settings)
    : threads_(settings.threads),
      classifier_(std::make_unique<models::ReaderClassifier>(
          nlp::ReaderOptions{.lexicons = {settings.lexicons.begin(), settings.lexicons.end()}})),
      input_(settings.inputs, settings.reading) {
  refuse_to_replace_input(settings.output, settings.inputs);
  refuse_to_replace_input(settings.output, settings.lexicons);
}

void Classification::print_record() const {
  for (const std::string& note : input_.notes()) fmt::print(stderr, "Note: {}\n", note);
  fmt::print(stderr, "clotscan {}, lexicon {}, model {}\n", CLOTSCAN_VERSION,
             classifier().lexicon_version, classifier().model);
}

}  // namespace clotscan::cli
