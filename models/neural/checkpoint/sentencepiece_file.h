// Reads the pieces, scores and rules of a SentencePiece model, which its library does not all give.
#pragma once

#include "models/neural/checkpoint/mapped_file.h"
#include "nlp/subwords/unigram.h"

namespace clotscan::models::neural {

// Numbered as fairseq numbers them: one further on, to make room for <pad>.
nlp::UnigramSettings read_sentencepiece_file(const MappedFile& file);

}  // namespace clotscan::models::neural
