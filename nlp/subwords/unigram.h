// XLM-RoBERTa's tokeniser: each word is cut into the likeliest pieces of a SentencePiece model.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/subwords/encoder.h"

namespace clotscan::nlp {

inline constexpr std::string_view unigram_kind = "unigram";

struct UnigramSettings {
  // By ID, in fairseq's order: <s>, <pad>, </s>, <unk>, the model's own pieces, <mask>.
  std::vector<std::string> pieces;
  std::vector<double> scores;  // Their log-probabilities.
  std::string rules;           // See character_map.h.
};

// The SentencePiece library sums scores in single precision, so it breaks ties ("AA A" or "A AA")
// otherwise than Hugging Face, whose IDs these are. Throws InputError, without a place.
std::shared_ptr<const SubwordEncoder> unigram_encoder(UnigramSettings settings);
std::shared_ptr<const SubwordEncoder> load_unigram_encoder(ArchiveReader& in);

}  // namespace clotscan::nlp
