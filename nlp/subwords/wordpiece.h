// BERT's tokeniser: each word is cut into the longest pieces that the vocabulary has.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/subwords/bert_words.h"
#include "nlp/subwords/encoder.h"

namespace clotscan::nlp {

inline constexpr std::string_view wordpiece_kind = "wordpiece";

struct WordPieceSettings {
  std::vector<std::string> pieces;  // By ID. Those that continue a word begin with "##".
  BertSpelling spelling;
  std::string unknown = "[UNK]";
  std::string opening = "[CLS]";
  std::string closing = "[SEP]";
};

// Throws InputError, without a place, if one of the three marks is not among the pieces.
std::shared_ptr<const SubwordEncoder> wordpiece_encoder(WordPieceSettings settings);
std::shared_ptr<const SubwordEncoder> load_wordpiece_encoder(ArchiveReader& in);

}  // namespace clotscan::nlp
