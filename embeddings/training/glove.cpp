#include "embeddings/training/glove.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "corpora/parallel.h"
#include "embeddings/row_kernels.h"

namespace clotscan::embeddings {
namespace {

// The words are dealt into parts, which cuts the table of pairs into blocks. Blocks on one
// diagonal have no vector in common, so threads can train them side by side.
constexpr std::size_t parts = 8;
constexpr float rate = 0.05F;
constexpr double count_of_full_weight = 100;

struct Pair {
  std::uint32_t word;
  std::uint32_t context;
  float log_count;
  float weight;
};

using BlockRow = std::array<std::vector<Pair>, parts>;

// The pairs whose first word is in `part`. Two words d apart count 1 / d.
BlockRow count_pairs(const Passages& passages, std::size_t part, const VectorOptions& options) {
  struct Count {
    std::uint32_t word;
    std::uint32_t context;
    double sum;
  };
  Vocabulary seen;
  std::vector<Count> counts;
  for (std::size_t passage = 0; passage < passages.size(); ++passage) {
    const std::span<const std::uint32_t> words = passages[passage];
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (words[at] % parts != part) continue;
      const std::size_t end = std::min(words.size(), at + options.window + 1);
      for (std::size_t near = at - std::min(at, options.window); near < end; ++near) {
        if (near == at) continue;
        const std::uint32_t index = seen.add(join(words[at], words[near]));
        if (index == counts.size()) counts.push_back({words[at], words[near], 0});
        counts[index].sum += 1.0 / static_cast<double>(std::max(at, near) - std::min(at, near));
      }
    }
  }

  Rng(options.seed, 2 + part).shuffle(counts);
  BlockRow blocks;
  for (const auto& [word, context, sum] : counts) {
    const double weight = std::pow(std::min(sum / count_of_full_weight, 1.0), 0.75);
    blocks[context % parts].push_back(
        {word, context, static_cast<float>(std::log(sum)), static_cast<float>(weight)});
  }
  return blocks;
}

// The vectors and biases of the words, either as words or as contexts.
struct Side {
  struct alignas(64) Bias {
    float value = 0;
    float squares = 1;

    void descend(float step) {
      value -= step / std::sqrt(squares);
      squares += step * step;
    }
  };

  Side(std::size_t words, std::size_t dimensions, Rng rng)
      : vectors(WeightTable::random(words, dimensions, rng)),
        squares(words, dimensions),
        biases(words) {}

  AdaptiveRow row(std::size_t word) { return {vectors.row(word).data(), squares.row(word).data()}; }

  WeightTable vectors;
  WeightTable squares;
  std::vector<Bias> biases;
};

void train_block(std::span<const Pair> pairs, Side& words, Side& contexts) {
  for (const Pair& pair : pairs) {
    Side::Bias& word_bias = words.biases[pair.word];
    Side::Bias& context_bias = contexts.biases[pair.context];
    const float error = dot(words.vectors.row(pair.word), contexts.vectors.row(pair.context)) +
                        word_bias.value + context_bias.value - pair.log_count;
    const float slope = pair.weight * error;
    adagrad_step(words.row(pair.word), contexts.row(pair.context), words.vectors.stride(),
                 slope * rate);
    word_bias.descend(slope);
    context_bias.descend(slope);
  }
}

}  // namespace

WeightTable train_glove(const Passages& passages, std::size_t words, const VectorOptions& options) {
  std::array<BlockRow, parts> blocks;
  parallel_for(parts, options.threads, [&](std::size_t part, std::size_t) {
    blocks[part] = count_pairs(passages, part, options);
  });

  Side as_word(words, options.dimensions, Rng(options.seed, 0));
  Side as_context(words, options.dimensions, Rng(options.seed, 1));
  for (std::size_t epoch = 0; epoch < *options.epochs; ++epoch) {
    for (std::size_t diagonal = 0; diagonal < parts; ++diagonal) {
      parallel_for(parts, options.threads, [&](std::size_t part, std::size_t) {
        train_block(blocks[part][(part + diagonal) % parts], as_word, as_context);
      });
    }
    if (options.on_progress) options.on_progress(epoch + 1, *options.epochs);
  }

  for (std::size_t word = 0; word < words; ++word) {
    const std::span<float> sum = as_word.vectors.row(word);
    std::ranges::transform(sum, as_context.vectors.row(word), sum.begin(), std::plus());
  }
  return std::move(as_word.vectors);
}

}  // namespace clotscan::embeddings
