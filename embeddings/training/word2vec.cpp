#include "embeddings/training/word2vec.h"

#include <algorithm>
#include <numeric>

#include "corpora/parallel.h"
#include "embeddings/row_kernels.h"
#include "embeddings/training/prediction.h"

namespace clotscan::embeddings {
namespace {

// A merge visits every row, so a round must be long beside the vocabulary.
constexpr std::size_t round_words_per_row = 8;
constexpr std::size_t shortest_full_round = 30'000;
// The first rounds are short, so that the copies settle on the same axes.
constexpr std::size_t first_round = 1000;
// More copies than these would learn too little from each other.
constexpr std::size_t most_copies = 16;
constexpr std::size_t fewest_rounds = 8;

// A table, and a copy of it for each thread.
class Replicated {
 public:
  Replicated(const WeightTable& table, std::size_t copies)
      : agreed_(copies > 1 ? table : WeightTable(0, table.dimensions())), copies_(copies, table) {}

  WeightTable& operator[](std::size_t copy) { return copies_[copy]; }

  // Merges this thread's share of the rows.
  void merge(std::size_t share) {
    const auto edge = [&](std::size_t n) { return agreed_.rows() * n / copies_.size(); };
    for (std::size_t row = edge(share); row < edge(share + 1); ++row) {
      merge_row(agreed_, copies_, row);
    }
  }

 private:
  WeightTable agreed_;
  std::vector<WeightTable> copies_;
};

class Training {
 public:
  Training(const Passages& passages, std::span<const std::uint64_t> occurrences,
           const VectorOptions& options)
      : passages_(passages),
        options_(options),
        prediction_{options.averaged_context, options.window, options.negatives},
        sampler_(occurrences, options.subsample),
        total_(passages.words() * *options.epochs),
        full_round_(std::max(shortest_full_round, round_words_per_row * occurrences.size())),
        copies_(std::clamp<std::size_t>(
            std::min(options.threads, total_ / full_round_ / fewest_rounds), 1, most_copies)),
        rng_(options.seed),
        inputs_(random_table(has_texts() && !options.averaged_context ? 0 : occurrences.size()),
                copies_),
        outputs_({occurrences.size(), options.dimensions}, copies_),
        texts_(random_table(has_texts() ? passages.size() : 0)) {}

  Network run() && {
    std::vector<std::size_t> order(passages_.size());
    std::iota(order.begin(), order.end(), 0);
    std::size_t round = first_round;
    for (std::size_t epoch = 0; epoch < *options_.epochs; ++epoch) {
      rng_.shuffle(order);
      for (std::span<const std::size_t> rest = order; !rest.empty();) {
        rest = rest.subspan(run_round(rest, round));
        round = std::min(round + (round / 4), full_round_);
        if (options_.on_progress) options_.on_progress(done_, total_);
      }
    }
    return {std::move(inputs_[0]), std::move(outputs_[0])};
  }

 private:
  [[nodiscard]] bool has_texts() const { return options_.kind == VectorKind::doc2vec; }

  WeightTable random_table(std::size_t rows) {
    return WeightTable::random(rows, options_.dimensions, Rng(rng_()));
  }

  // Gives each copy about `length` words from the start of `order`. Returns the passages used.
  std::size_t run_round(std::span<const std::size_t> order, std::size_t length) {
    const std::size_t left_in_epoch = passages_.words() - (done_ % passages_.words());
    const std::size_t rounds_left = std::max<std::size_t>(left_in_epoch / (length * copies_), 1);
    std::vector<std::size_t> edges{0};
    std::size_t words = 0;
    for (std::size_t copy = 1; copy <= copies_; ++copy) {
      std::size_t end = edges.back();
      while (words * rounds_left * copies_ < left_in_epoch * copy) {
        words += passages_[order[end++]].size();
      }
      edges.push_back(end);
    }

    const std::uint64_t seed = rng_();
    parallel_for(copies_, copies_, [&](std::size_t copy, std::size_t) {
      train_copy(copy, order.subspan(edges[copy], edges[copy + 1] - edges[copy]), Rng(seed, copy));
    });
    parallel_for(copies_, copies_, [&](std::size_t share, std::size_t) {
      inputs_.merge(share);
      outputs_.merge(share);
    });
    done_ += words;
    return edges.back();
  }

  void train_copy(std::size_t copy, std::span<const std::size_t> share, Rng rng) {
    std::vector<std::uint32_t> kept;
    std::size_t done = done_;
    for (const std::size_t passage : share) {
      sampler_.thin(passages_[passage], rng, kept);
      const double progress =
          std::min(static_cast<double>(done) / static_cast<double>(total_), 1.0);
      learn_words({.prediction = prediction_,
                   .sampler = sampler_,
                   .words = kept,
                   .text_vector = has_texts() ? texts_.row(passage).data() : nullptr,
                   .rate = rate_at(progress),
                   .rng = rng},
                  inputs_[copy], outputs_[copy]);
      done += copies_ * passages_[passage].size();
    }
  }

  const Passages& passages_;
  const VectorOptions& options_;
  Prediction prediction_;
  WordSampler sampler_;
  std::size_t total_;       // Words, over all epochs.
  std::size_t full_round_;  // Words for each copy.
  std::size_t copies_;
  std::size_t done_ = 0;
  Rng rng_;
  Replicated inputs_;
  Replicated outputs_;
  WeightTable texts_;  // A passage is with one thread at a time, so its row needs no copies.
};

}  // namespace

Network train_network(const Passages& passages, std::span<const std::uint64_t> occurrences,
                      const VectorOptions& options) {
  return Training(passages, occurrences, options).run();
}

}  // namespace clotscan::embeddings
