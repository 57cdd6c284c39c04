// Texts split into words once, so that vectors can be fitted on any part of them cheaply.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "corpora/report.h"
#include "embeddings/words.h"

namespace clotscan::embeddings {

class Corpus {
 public:
  // `patients` is empty, or has an ID for each text, in any of its spellings. A text with no ID is
  // a patient of its own.
  Corpus(std::span<const std::string_view> texts, std::span<const std::string_view> patients,
         Preprocessing preprocessing = {}, std::size_t threads = 1);
  Corpus(std::span<const Report> reports, Preprocessing preprocessing, std::size_t threads);

  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  [[nodiscard]] Preprocessing preprocessing() const { return preprocessing_; }
  [[nodiscard]] std::span<const Word> words(std::size_t text) const {
    return std::span(blocks_[texts_[text].block]).subspan(texts_[text].start, texts_[text].count);
  }
  // Each is below size(). Texts of one patient share the first; texts of equal words, the second.
  [[nodiscard]] std::uint32_t patient(std::size_t text) const { return texts_[text].patient; }
  [[nodiscard]] std::uint32_t wording(std::size_t text) const { return texts_[text].wording; }

  // 0, 1, ... size() - 1: for the calls that take a part of a corpus.
  [[nodiscard]] std::vector<std::size_t> all() const;

 private:
  struct Text {
    std::size_t block = 0;
    std::size_t start = 0;
    std::size_t count = 0;
    std::uint32_t patient = 0;
    std::uint32_t wording = 0;
  };

  Preprocessing preprocessing_;
  std::vector<std::vector<Word>> blocks_;
  std::vector<Text> texts_;
};

}  // namespace clotscan::embeddings
