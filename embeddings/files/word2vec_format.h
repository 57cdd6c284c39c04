// Word vectors as word2vec, GloVe, fastText and gensim exchange them.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "corpora/output_file.h"
#include "corpora/table/byte_stream.h"
#include "embeddings/word_vectors.h"

namespace clotscan::embeddings {

// Text, with or without a first line of two sizes; or binary, if the name ends in .bin or .bin.gz.
// Of entries that differ only in letter case, the first is taken. Those that a report cannot have
// as a word, such as punctuation and phrases, are passed over.
std::unique_ptr<const WordVectors> read_word_vectors(ByteStream bytes);

// `spellings` has one for each row, from spell_terms(). Words that it could not spell are left out.
void write_word2vec_text(OutputFile& file, const WeightTable& table,
                         std::span<const std::string> spellings);
void write_word2vec_binary(OutputFile& file, const WeightTable& table,
                           std::span<const std::string> spellings);

}  // namespace clotscan::embeddings
