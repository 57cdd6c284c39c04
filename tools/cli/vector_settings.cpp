#include "tools/cli/vector_settings.h"

#include "corpora/error.h"

namespace clotscan::cli {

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
           {"--dimensions", "N", "Length of a dense vector (default: 100)",
            Number{.value = &dimensions, .lowest = 1, .highest = embeddings::most_dimensions}},
           {"--window", "N", "Words of context on each side (default: 5)",
            Number{.value = &window, .lowest = 1, .highest = embeddings::widest_window}},
           {"--epochs", "N", "Passes over the text (default: more for less text)",
            Number{.value = &epochs, .lowest = 1, .highest = embeddings::most_epochs}},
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
  return {.kind = embeddings::parse_vector_kind(kind),
          .min_patients = min_patients,
          .ngrams = ngrams,
          .dimensions = dimensions,
          .window = window,
          .epochs = epochs == 0 ? std::nullopt : std::optional(epochs),
          .averaged_context = averaged_context};
}

}  // namespace clotscan::cli
