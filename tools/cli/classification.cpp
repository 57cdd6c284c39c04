#include "tools/cli/classification.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "models/reader_classifier.h"
#include "models/trained/trained_classifier.h"
#include "tools/cli/options.h"
#include "tools/cli/run_record.h"

namespace clotscan::cli {

std::unique_ptr<const models::ReportClassifier> open_classifier(
    const ClassificationSettings& settings) {
  settings.check_output(settings.output);
  const std::vector<std::string>& lexicons = settings.lexicons;
  if (settings.model.empty()) {
    return std::make_unique<models::ReaderClassifier>(
        nlp::ReaderOptions{.lexicons = {lexicons.begin(), lexicons.end()}});
  }
  return std::make_unique<models::TrainedClassifier>(
      models::TrainedClassifier::load(settings.model, models::read_lexicons(lexicons)));
}

std::vector<Option> ClassificationSettings::options_after(std::vector<Option> own) {
  own.push_back(output_option(output));
  own.push_back({"--model", "FILE", "A model from 'clotscan train' (default: the reader alone)",
                 Text{&model}});
  own.push_back(lexicon_option(lexicons));
  own.push_back(threads_option(threads));
  std::ranges::copy(input_options(reading), std::back_inserter(own));
  return own;
}

void ClassificationSettings::check_output(const std::string& path) const {
  refuse_to_replace_input(path, inputs);
  refuse_to_replace_input(path, lexicons);
  refuse_to_replace_input(path, {&model, 1});
}

void ClassificationSettings::check_page(const std::string& path) const {
  check_output(path);
  const auto place = [](const std::string& file) {
    return weakly_canonical(std::filesystem::absolute(file));
  };
  if (place(path) == place(output)) {
    throw UsageError(
        "the page and the results would go to one place; give --report and -o each its own");
  }
}

Classification::Classification(const ClassificationSettings& settings)
    : threads_(settings.threads),
      classifier_(open_classifier(settings)),
      input_(settings.inputs, settings.reading,
             settings.reading.needs_label ? Use::evaluate : Use::classify) {}

void Classification::print_record() const {
  print_notes(input_.notes());
  cli::print_record(classifier());
}

}  // namespace clotscan::cli
