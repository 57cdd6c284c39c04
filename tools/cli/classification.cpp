#include "tools/cli/classification.h"

#include <algorithm>
#include <iterator>

#include "models/reader_classifier.h"
#include "models/trained/trained_classifier.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/run_record.h"

namespace clotscan::cli {

std::unique_ptr<const models::ReportClassifier> open_classifier(
    const ClassificationSettings& settings) {
  settings.check_paths();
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

void ClassificationSettings::check_paths(const std::string& second_output,
                                         std::vector<std::string> more_inputs) const {
  more_inputs.insert(more_inputs.end(), lexicons.begin(), lexicons.end());
  more_inputs.push_back(model);
  check_outputs({output, second_output}, inputs, more_inputs);
}

Classification::Classification(const ClassificationSettings& settings)
    : threads_(settings.threads),
      classifier_(open_classifier(settings)),
      input_(settings.inputs, settings.reading,
             settings.reading.needs_label ? Use::evaluate : Use::classify) {}

const nlp::Reader& Classification::reader() const {
  const auto* model = dynamic_cast<const models::TrainedClassifier*>(classifier_.get());
  return model != nullptr ? model->reader().reader()
                          : dynamic_cast<const models::ReaderClassifier&>(*classifier_).reader();
}

void Classification::print_record() const {
  print_notes(input_.notes());
  cli::print_record(classifier());
}

}  // namespace clotscan::cli
