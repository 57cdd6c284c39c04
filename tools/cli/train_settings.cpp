#include "tools/cli/train_settings.h"

#include <algorithm>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "models/trained/methods.h"
#include "tools/cli/run_record.h"

namespace clotscan::cli {
namespace {

constexpr std::string_view vectors_file_option = "--vectors-file,--glove";

bool takes(const LearnerSettings& settings, const Option& option) {
  const std::string_view learner = settings.learner;
  const std::string_view name = option.names;
  const bool is_neural = models::find_neural_learner(learner).has_value();
  const bool is_net = is_neural && learner != "bert";
  if (name == "--trees") return takes_trees(learner);
  if (name == "--max-depth") return takes_depth(learner);
  if (is_among(name, "--checkpoint --fp32")) return learner == "bert";
  if (is_among(name, "--bidirectional --last-state")) return learner == "lstm";
  if (is_among(name, "--subwords --freeze-vectors")) return is_net;
  if (option.group == "Neural nets") return is_neural;
  if (option.group != "Vectors") return true;
  if (name == "--epochs") {
    return is_neural || (takes_vectors(learner) &&
                         !is_sparse(embeddings::parse_vector_kind(settings.vectors.kind)));
  }
  if (!is_neural) return takes_vectors(learner);
  return is_net && (name == vectors_file_option ||
                    is_among(name, "--keep-case --stem --lemmatise --min-patients"));
}

// Whether that changed it.
bool reset(const Option& option, const Option& usual) {
  return std::visit(
      [&]<typename Target>(const Target& target) {
        const auto& first = std::get<Target>(usual.target);
        if constexpr (std::is_same_v<Target, List>) {
          return std::exchange(*target.values, *first.values) != *first.values;
        } else {
          return std::exchange(*target.value, *first.value) != *first.value;
        }
      },
      option.target);
}

}  // namespace

std::vector<std::string> all_learner_names() {
  std::vector<std::string> names = models::learner_names();
  const auto& more = models::neural::neural_learner_names;
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

std::vector<Option> TrainSettings::options_after(std::vector<Option> own) {
  own = neural.options_after(basic.options_after(std::move(own)));
  const auto option = [&](std::string_view name) -> Option& {
    return *std::ranges::find(own, name, &Option::names);
  };
  option("--learner").help =
      "hybrid (default), rf, svm, sgd, gbm, tree, logistic, rbf-svm, lstm, cnn, multi-cnn, bert";
  option("--learner").target = Text{.value = &basic.learner, .choices = all_learner_names()};
  option("--epochs").help = "Passes over the text (nets: at most 50; vectors: more for less text)";
  option("--vectors-file").names = vectors_file_option;
  return own;
}

std::vector<std::string_view> TrainSettings::drop_idle_options() {
  TrainSettings usual;
  const std::vector<Option> defaults = usual.options_after({});
  const std::vector<Option> given = options_after({});
  std::vector<std::string_view> dropped;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!takes(basic, given[i]) && reset(given[i], defaults[i])) dropped.push_back(given[i].names);
  }
  return dropped;
}

models::TrainingOptions TrainSettings::training(learners::Run run, TrainProgress& progress) const {
  const auto learner = models::find_neural_learner(basic.learner);
  models::TrainingOptions options =
      learner ? models::TrainingOptions{.method = basic.learner,
                                        .balance_classes = basic.class_weights == "balanced",
                                        .run = run}
              : basic.training(run);
  if (const auto idle = TrainSettings(*this).drop_idle_options(); !idle.empty()) {
    throw UsageError("{} does not apply to {}; leave it out, or choose another --learner",
                     idle.front(), basic.learner);
  }
  if (options.vectors) {
    options.vectors->vectors.on_progress = [&](std::uint64_t done, std::uint64_t total) {
      progress.show(done, total);
    };
  }
  if (!learner) return options;

  if (options.balance_classes && neural.oversample) {
    throw UsageError("give --class-weights balanced or --oversample, not both");
  }
  models::NeuralTraining training = neural.training(*learner, basic.vectors);
  training.next_watch = [&progress, epochs = training.method.epochs] {
    return progress.watch(epochs);
  };
  options.neural = std::make_shared<models::NeuralTraining>(std::move(training));
  return options;
}

void TrainSettings::print_privacy_notes(const ReportInput& input) const {
  if (!input.has(&Report::patient_id)) {
    print_notes(
        {"no patient column, so each report counts as a patient; if some patients have "
         "several, name it with --patient-column to keep the scores fair and their "
         "names out of the model"});
  }
  if (basic.vectors.min_patients < VectorSettings().min_patients) {
    print_notes({"with so low a --min-patients, the model may hold a name, or its hash"});
  }
}

}  // namespace clotscan::cli
