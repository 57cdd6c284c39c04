#include "tools/cli/vector_settings.h"

#include "corpora/error.h"

namespace clotscan::cli {
namespace {

using embeddings::VectorKind;

// An option that would change nothing most often means that --vectors was forgotten.
void refuse_idle_options(const VectorSettings& given, VectorKind kind) {
  const VectorSettings usual;
  const auto refuse = [&](bool is_idle, std::string_view option) {
    if (!is_idle) return;
    throw UsageError("{} does not apply to {}; leave it out, or choose other --vectors", option,
                     given.kind);
  };
  const bool counts = is_sparse(kind);
  const bool predicts = kind == VectorKind::word2vec || kind == VectorKind::doc2vec;
  refuse(!counts && given.ngrams != usual.ngrams, "--ngrams");
  refuse(kind != VectorKind::tfidf && given.sublinear_tf, "--sublinear-tf");
  refuse(counts && given.dimensions != usual.dimensions, "--dimensions");
  refuse(counts && given.window != usual.window, "--window");
  refuse(counts && given.epochs != usual.epochs, "--epochs");
  refuse(!predicts && given.negatives != usual.negatives, "--negatives");
  refuse(!predicts && given.subsample != usual.subsample, "--subsample");
  refuse(!predicts && given.averaged_context, "--cbow");
}

}  // namespace

std::vector<Option> VectorSettings::options_after(std::vector<Option> own) {
  const auto& kinds = embeddings::vector_kind_names;
  for (Option option : std::initializer_list<Option>{
           {"--vectors", "KIND", "tf, tfidf (default), word2vec, doc2vec or glove",
            Text{.value = &kind, .choices = {kinds.begin(), kinds.end()}}},
           {"--vectors-file", "FILE", "Use fitted vectors: Clotscan's, GloVe's or word2vec's",
            Text{&file}},
           {"--keep-case", "", "Do not lowercase words", Flag{&keep_case}},
           {"--stem", "", "Cut words to their Porter stems", Flag{&stem}},
           {"--lemmatise", "", "Use base forms: thrombi becomes thrombus", Flag{&lemmatise}},
           {"--min-patients", "N", "Keep words that N patients' reports have (default: 3)",
            Number{.value = &min_patients, .lowest = 1, .highest = 1'000'000}},
           {"--ngrams", "N", "tf, tfidf: count runs of up to N words (default: 1)",
            Number{.value = &ngrams, .lowest = 1, .highest = embeddings::longest_ngram}},
           {"--sublinear-tf", "", "tfidf: take 1 + ln(count) for a count", Flag{&sublinear_tf}},
           {"--dimensions", "N", "Length of a dense vector (default: 100)",
            Number{.value = &dimensions, .lowest = 1, .highest = embeddings::most_dimensions}},
           {"--window", "N", "Words of context on each side (default: 5)",
            Number{.value = &window, .lowest = 1, .highest = embeddings::widest_window}},
           {"--epochs", "N", "Passes over the text (default: more for less text)",
            Number{.value = &epochs, .lowest = 1, .highest = embeddings::most_epochs}},
           {"--negatives", "N", "Random words to tell each word from (default: 5)",
            Number{.value = &negatives, .lowest = 1, .highest = embeddings::most_negatives}},
           {"--subsample", "X", "Thin words above this share of the text (default: 0.001)",
            Decimal{&subsample}},
           {"--cbow", "", "CBOW and PV-DM, in place of skip-gram and PV-DBOW",
            Flag{&averaged_context}}}) {
    option.group = "Vectors";
    own.push_back(std::move(option));
  }
  return own;
}

embeddings::Preprocessing VectorSettings::preprocessing() const {
  return {.lowercase = !keep_case, .lemmatise = lemmatise, .stem = stem};
}

embeddings::VectorOptions VectorSettings::fitting() const {
  if (!file.empty() && *this != VectorSettings{.kind = kind, .file = file}) {
    throw UsageError("--vectors-file is fitted already; leave out the other options of vectors");
  }
  const VectorKind chosen = embeddings::parse_vector_kind(kind);
  refuse_idle_options(*this, chosen);
  return {.kind = chosen,
          .min_patients = min_patients,
          .ngrams = ngrams,
          .sublinear_tf = sublinear_tf,
          .dimensions = dimensions,
          .window = window,
          .epochs = epochs == 0 ? std::nullopt : std::optional(epochs),
          .averaged_context = averaged_context,
          .negatives = negatives,
          .subsample = subsample};
}

}  // namespace clotscan::cli
