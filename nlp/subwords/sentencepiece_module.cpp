#include "nlp/subwords/sentencepiece_module.h"

#include <sentencepiece_processor.h>
#include <sentencepiece_trainer.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <set>
#include <unordered_map>

namespace clotscan::nlp {
namespace {

// Its log quotes the text. The level is a plain global, so it is set only once.
void silence_library() {
  static std::once_flag once;
  constexpr int fatal_only = 3;
  std::call_once(once, sentencepiece::SetMinLogLevel, fatal_only);
}

class Processor final : public SentencePiece {
 public:
  bool load(std::string_view bytes) { return processor_.LoadFromSerializedProto(bytes).ok(); }

  void encode(std::string_view text, std::vector<TokenId>& ids) const override {
    std::vector<int> found;
    if (!processor_.Encode(text, &found).ok()) {
      throw InputError("the SentencePiece model cannot split a report; copy the model again");
    }
    ids.insert(ids.end(), found.begin(), found.end());
  }

  [[nodiscard]] std::size_t size() const override { return processor_.GetPieceSize(); }
  [[nodiscard]] std::string bytes() const override { return processor_.serialized_model_proto(); }

 private:
  sentencepiece::SentencePieceProcessor processor_;
};

std::size_t count_characters(std::span<const CountedWord> words) {
  std::set<std::string_view> characters;
  for (const CountedWord& word : words) {
    for (std::string_view rest = word.spelling; !rest.empty();) {
      const int length = std::max(std::countl_one(static_cast<unsigned char>(rest.front())), 1);
      rest.remove_prefix(characters.insert(rest.substr(0, length)).first->size());
    }
  }
  return characters.size();
}

}  // namespace

SentencePiece* clotscan_load_sentencepiece(std::string_view bytes) {
  silence_library();
  auto model = std::make_unique<Processor>();
  return model->load(bytes) ? model.release() : nullptr;
}

SentencePiece* clotscan_train_sentencepiece(std::span<const CountedWord> words,
                                            std::size_t pieces) {
  silence_library();
  std::vector<std::string> lines;
  lines.reserve(words.size());
  for (const CountedWord& word : words) {
    lines.push_back(word.spelling + '\t' + std::to_string(word.count));
  }
  constexpr std::size_t own_pieces = 2;  // The unknown piece, and the mark of a word's start.
  const std::unordered_map<std::string, std::string> settings{
      {"model_type", "bpe"},  // On a list of words, the unigram model loses most whole words.
      {"input_format", "tsv"},
      {"vocab_size", std::to_string(std::max(pieces, count_characters(words) + own_pieces))},
      {"hard_vocab_limit", "false"},
      {"character_coverage", "1"},
      {"normalization_rule_name", "identity"},
      {"split_by_unicode_script", "false"},
      {"split_by_number", "false"},
      {"bos_id", "-1"},
      {"eos_id", "-1"},
      {"num_threads", "1"}};
  std::string bytes;
  if (!sentencepiece::SentencePieceTrainer::Train(settings, lines, &bytes).ok()) return nullptr;
  return clotscan_load_sentencepiece(bytes);
}

}  // namespace clotscan::nlp
