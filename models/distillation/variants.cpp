#include "models/distillation/variants.h"

#include <algorithm>
#include <numeric>

#include "models/neural/nets/vocabulary.h"

namespace clotscan::models {
namespace {

// A rough cut will do: the teacher labels whatever comes of it.
std::string_view first_sentence(std::string_view text) {
  for (std::size_t end = 1; end < text.size(); ++end) {
    if (text[end - 1] == '\n' || (text[end - 1] == '.' && text[end] == ' ')) {
      return text.substr(0, end);
    }
  }
  return text;
}

}  // namespace

VariantMaker::VariantMaker(std::span<const Report> reports, std::size_t min_patients,
                           std::size_t threads) {
  std::vector<std::size_t> all(reports.size());
  std::iota(all.begin(), all.end(), 0);
  const auto common =
      neural::NetVocabulary::fit(reports, all, {.min_patients = min_patients}, threads);
  nlp::TokenizedText tokens;
  neural::NetVocabulary::Scratch scratch;
  std::vector<neural::TokenId> ids;
  for (const Report& report : reports) {
    for (std::string_view rest = report.text; !rest.empty();) {
      const std::string_view sentence = first_sentence(rest);
      rest.remove_prefix(sentence.size());
      tokens.assign(sentence);
      ids.clear();
      common.encode(tokens, scratch, ids);
      if (std::ranges::count(ids, neural::unknown_token) == 0) sentences_.push_back(sentence);
    }
    starts_.push_back(sentences_.size());
  }
}

std::string VariantMaker::vary(std::size_t report, Rng& rng) const {
  std::vector<std::string_view> kept;
  for (std::size_t i = starts_[report]; i < starts_[report + 1]; ++i) {
    if (rng.below(3) > 0) kept.push_back(sentences_[i]);
  }
  if (!sentences_.empty() && rng.below(2) == 0) {
    const auto place = static_cast<std::ptrdiff_t>(rng.below(kept.size() + 1));
    kept.insert(kept.begin() + place, sentences_[rng.below(sentences_.size())]);
  }
  std::string text;
  for (const std::string_view sentence : kept) {
    if (!text.empty() && text.back() != '\n' && sentence.front() != ' ') text += ' ';
    text += sentence;
  }
  return text;
}

}  // namespace clotscan::models
