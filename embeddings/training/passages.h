// The training text as vocabulary indices, in pieces short enough to share out evenly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "embeddings/corpus.h"
#include "embeddings/vocabulary.h"

namespace clotscan::embeddings {

// A passage is a text's known words, or a part of them if the text is very long. None is empty.
class Passages {
 public:
  Passages(const Corpus& corpus, std::span<const std::size_t> texts, const Vocabulary& vocabulary);

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t words() const { return words_.size(); }
  std::span<const std::uint32_t> operator[](std::size_t index) const {
    return std::span(words_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

 private:
  std::vector<std::uint32_t> words_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace clotscan::embeddings
