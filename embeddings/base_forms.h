// The lemmas and stems of English words, each worked out once.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "embeddings/vocabulary.h"
#include "embeddings/words.h"

namespace clotscan::embeddings {

std::string in_lower_case(std::string_view spelling);

// For one thread.
class BaseForms {
 public:
  struct Form {
    Word word;
    std::string spelling;
  };

  explicit BaseForms(Preprocessing preprocessing);
  ~BaseForms();

  [[nodiscard]] Preprocessing preprocessing() const { return preprocessing_; }
  // `token` is the tokenizer's hash of `spelling`. The form is valid until the next call.
  const Form& of(Word token, std::string_view spelling);

 private:
  class Stemmer;

  Preprocessing preprocessing_;
  std::unique_ptr<Stemmer> stemmer_;
  Vocabulary seen_;
  std::vector<Form> forms_;
};

}  // namespace clotscan::embeddings
