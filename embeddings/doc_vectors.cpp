#include "embeddings/doc_vectors.h"

#include "corpora/archive.h"

namespace clotscan::embeddings {

DocVectors::DocVectors(Preprocessing preprocessing, Census census, Network network,
                       const VectorOptions& options)
    : Vectorizer(VectorKind::doc2vec, preprocessing, std::move(census.vocabulary)),
      prediction_{options.averaged_context, options.window, options.negatives},
      epochs_(*options.epochs),
      subsample_(options.subsample),
      occurrences_(std::move(census.occurrences)),
      network_(std::move(network)),
      sampler_(occurrences_, subsample_) {}

DocVectors::DocVectors(Preprocessing preprocessing, Vocabulary words, ArchiveReader& in)
    : Vectorizer(VectorKind::doc2vec, preprocessing, std::move(words)),
      prediction_{in.flag(), in.number<std::uint32_t>(), in.number<std::uint32_t>()},
      epochs_(in.number<std::uint32_t>()),
      subsample_(in.number<double>()),
      occurrences_(in.numbers<std::uint64_t>()),
      network_{WeightTable::load(in, prediction_.averaged_context ? vocabulary().size() : 0),
               WeightTable::load(in, vocabulary().size())},
      sampler_(occurrences_, subsample_) {
  in.require(prediction_.window >= 1 && prediction_.window <= widest_window &&
                 prediction_.negatives <= most_negatives && epochs_ <= most_epochs,
             "impossible settings");
  in.require(occurrences_.size() == vocabulary().size(), "words without counts");
  in.require(network_.inputs.dimensions() == columns(), "vectors of two lengths");
}

void DocVectors::save_weights(ArchiveWriter& out) const {
  out.flag(prediction_.averaged_context);
  out.number<std::uint32_t>(prediction_.window);
  out.number<std::uint32_t>(prediction_.negatives);
  out.number<std::uint32_t>(epochs_);
  out.number<double>(subsample_);
  out.numbers<std::uint64_t>(occurrences_);
  network_.inputs.save(out);
  network_.outputs.save(out);
}

Row DocVectors::transform_words(std::span<const Word> words, Scratch& scratch) const {
  scratch.columns.clear();
  vocabulary().find_all(words, scratch.columns);
  scratch.values.assign(network_.outputs.stride(), 0);
  Word seed = 0;  // From the known words alone, so that a patient's name changes nothing.
  for (const std::uint32_t known : scratch.columns) seed = join(seed, known);
  Rng rng(seed);
  for (std::size_t epoch = 0; epoch < epochs_; ++epoch) {
    sampler_.thin(scratch.columns, rng, scratch.sampled);
    learn_text_alone({.prediction = prediction_,
                      .sampler = sampler_,
                      .words = scratch.sampled,
                      .text_vector = scratch.values.data(),
                      .rate = rate_at(static_cast<double>(epoch) / static_cast<double>(epochs_)),
                      .rng = rng},
                     network_.inputs, network_.outputs);
  }
  return {.values = std::span(scratch.values).first(columns())};
}

}  // namespace clotscan::embeddings
