// SentencePiece models. The library is slow to load, so it is opened at the first call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/subwords/encoder.h"

namespace clotscan::nlp {

// Immutable, so threads share one.
class SentencePiece {
 public:
  virtual ~SentencePiece() = default;

  // Appends the model's own IDs for the text, which the model normalises in its own way.
  virtual void encode(std::string_view text, std::vector<TokenId>& ids) const = 0;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // What it was loaded from.
  [[nodiscard]] virtual std::string bytes() const = 0;
};

// `bytes` are those of a ".model" file. Throws InputError, without a place, if they are not.
std::shared_ptr<const SentencePiece> load_sentencepiece(std::string_view bytes);

struct CountedWord {
  std::string spelling;  // With no white space.
  std::uint64_t count = 0;
};

// A BPE model of at most `pieces` pieces, unless the alphabet needs more. It does not normalise,
// and piece 0 is the unknown one. The same words give the same model; nothing is logged or written.
std::shared_ptr<const SentencePiece> train_sentencepiece(std::span<const CountedWord> words,
                                                         std::size_t pieces);

}  // namespace clotscan::nlp
