#include "tools/cli/neural_settings.h"

#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "embeddings/word_vectors.h"
#include "models/neural/checkpoint/checkpoint.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/vectors_file.h"

namespace clotscan::cli {
namespace {

namespace neural = models::neural;
using neural::NeuralLearner;

template <typename Value>
std::vector<Value> parse_list(std::string_view option, const std::vector<std::string>& texts,
                              Value highest) {
  std::vector<Value> values;
  for (const std::string& text : texts) {
    const Value value = values.emplace_back(parse_number<Value>(text).value_or(0));
    const bool in_range = value > 0 && value <= highest;
    if (!in_range) {
      throw UsageError("{}: {} is not a number above 0 and up to {}", option, text, highest);
    }
  }
  return values;
}

// The study's, but for the nets' learning rates: it tuned BERT alone, and they need far higher
// ones.
neural::Grid full_grid(NeuralLearner learner) {
  if (learner == NeuralLearner::bert) {
    return {.batch_sizes = {32, 64}, .learning_rates = {1e-5, 3e-5, 5e-5}};
  }
  return {.preprocessings = {{}, {.lowercase = false}, {.lemmatise = true, .stem = true}},
          .batch_sizes = {32, 64},
          .learning_rates = {3e-4, 1e-3, 3e-3}};
}

// What is named is not searched.
neural::Grid grid_of(const NeuralSettings& settings, NeuralLearner learner,
                     const VectorSettings& words) {
  neural::Grid grid = settings.grid ? full_grid(learner) : neural::Grid();
  if (words.preprocessing() != embeddings::Preprocessing() || !words.file.empty() ||
      settings.subwords > 0) {
    grid.preprocessings = {words.preprocessing()};
  }
  if (!settings.batch_sizes.empty()) {
    grid.batch_sizes = parse_list<std::size_t>("--batch-size", settings.batch_sizes, 4096);
  }
  if (!settings.learning_rates.empty()) {
    grid.learning_rates = parse_list("--learning-rate", settings.learning_rates, 1.0);
  }
  return grid;
}

void check(const NeuralSettings& settings, NeuralLearner learner, const VectorSettings& words) {
  const auto refuse = [](bool is_wrong, std::string_view remedy) {
    if (is_wrong) throw UsageError("{}", remedy);
  };
  const bool has_vectors = !words.file.empty();
  refuse(learner == NeuralLearner::bert && settings.checkpoint.empty(),
         "bert needs --checkpoint: a folder, or a name such as "
         "sentence-transformers/all-MiniLM-L6-v2, which is downloaded");
  refuse(settings.last_state && settings.cut == 0,
         "--last-state forgets the start of a long report, so it needs --cut");
  refuse(settings.freeze_vectors && !has_vectors, "--freeze-vectors needs --glove FILE");
  refuse(has_vectors && settings.subwords > 0,
         "vectors are of whole words; leave out --subwords or --glove");
  refuse(has_vectors && words.preprocessing() != embeddings::Preprocessing(),
         "vectors bring their own preprocessing; leave out --keep-case, --stem and --lemmatise");
  refuse(settings.patience > 0 && settings.early_stopping != "patient",
         "--patience is for --early-stopping patient");
}

std::shared_ptr<const embeddings::WordVectors> read_word_vectors(const std::string& path) {
  const std::shared_ptr<const embeddings::Vectorizer> any = read_vectors_file(path);
  auto vectors = std::dynamic_pointer_cast<const embeddings::WordVectors>(any);
  if (!vectors) {
    throw InputError(
        "{}: a net needs a vector for each word, and these are {}; use word2vec or glove", path,
        name(any->kind()));
  }
  return vectors;
}

std::shared_ptr<const neural::Checkpoint> open_checkpoint(const std::string& folder_or_name) {
  ProgressBar bar(/*results=*/"");
  const auto show = [&](std::string_view file, const Progress& progress) {
    bar.show(file, progress.bytes_done, progress.bytes_total);
  };
  return std::make_shared<neural::Checkpoint>(
      neural::read_checkpoint(neural::find_checkpoint(folder_or_name, show)));
}

}  // namespace

std::vector<Option> NeuralSettings::options_after(std::vector<Option> own) {
  for (Option option : std::initializer_list<Option>{
           {"--checkpoint", "DIR_OR_NAME",
            "bert: a folder, or a name to download from Hugging Face", Text{&checkpoint}},
           {"--fp32", "", "bert: classify in 32 bits throughout, not in 8", Flag{&fp32}},
           {"--bidirectional", "", "lstm: read each report both ways", Flag{&bidirectional}},
           {"--last-state", "", "lstm: judge by the last state, as the study did; needs --cut",
            Flag{&last_state}},
           {"--subwords", "N", "Read up to N SentencePiece subwords in place of words; try 2000",
            Number{.value = &subwords, .lowest = 50, .highest = 100'000}},
           {"--freeze-vectors", "", "Do not tune the vectors of --glove", Flag{&freeze_vectors}},
           {"--cut", "N", "Read only the first N tokens (the study: 256; default: all)",
            Number{.value = &cut, .lowest = 8, .highest = neural::net_window}},
           {"--background", "CLASS", "The class of a report that says nothing (default: no_vte)",
            Text{&background}},
           {"--batch-size", "N,...", "Reports in a step (default: 32); several are each tried",
            List{&batch_sizes, ','}},
           {"--learning-rate", "X,...", "Adam's (default: the learner's); several are each tried",
            List{&learning_rates, ','}},
           {"--grid", "", "Try batch sizes, learning rates and preprocessing, and keep the best",
            Flag{&grid}},
           {"--early-stopping", "RULE", "patient (default), study or never",
            Text{.value = &early_stopping, .choices = {"patient", "study", "never"}}},
           {"--patience", "N", "Stop after N epochs with no gain (default: 4; 2 for bert)",
            Number{.value = &patience, .lowest = 1, .highest = 1000}},
           {"--validation-share", "X", "Of the labels, to choose the epoch by (default: 0.1)",
            Decimal{&validation_share, 0.01, 0.5}},
           {"--oversample", "", "Repeat the reports of rare classes", Flag{&oversample}},
           {"--device", "NAME", "cpu (default), or cuda with a CUDA build of LibTorch",
            Text{.value = &device, .choices = {"cpu", "cuda"}}}}) {
    option.group = "Neural nets";
    own.push_back(std::move(option));
  }
  return own;
}

models::NeuralTraining NeuralSettings::training(NeuralLearner learner,
                                                const VectorSettings& words) const {
  check(*this, learner, words);
  neural::NeuralMethod method{.learner = learner,
                              .bidirectional = bidirectional,
                              .last_state = last_state,
                              .subwords = subwords,
                              .min_patients = words.min_patients,
                              .freeze_vectors = freeze_vectors,
                              .int8 = !fp32,
                              .grid = grid_of(*this, learner, words),
                              .validation_share = validation_share,
                              .oversample = oversample};
  if (cut > 0) method.cut = cut;
  if (words.epochs > 0) method.epochs = words.epochs;
  if (patience > 0) method.patience = patience;
  if (early_stopping == "study") method.stop_rule = neural::StopRule::study;
  if (early_stopping == "never") method.stop_rule = neural::StopRule::never;
  if (device == "cuda") method.device = neural::Device::cuda;
  if (!words.file.empty()) method.word_vectors = read_word_vectors(words.file);
  if (!checkpoint.empty()) method.checkpoint = open_checkpoint(checkpoint);
  return {.method = std::move(method), .background = background};
}

}  // namespace clotscan::cli
