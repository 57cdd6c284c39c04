// What the module that links SentencePiece offers. The caller owns the models.
#pragma once

#include "nlp/subwords/sentencepiece.h"

namespace clotscan::nlp {

// Null if the bytes are not a model.
extern "C" SentencePiece* clotscan_load_sentencepiece(std::string_view bytes);
// Null if training fails. The library's reasons may quote words, so they are not passed on.
extern "C" SentencePiece* clotscan_train_sentencepiece(std::span<const CountedWord> words,
                                                       std::size_t pieces);

}  // namespace clotscan::nlp
