// Files of fitted vectors: Clotscan's own, and those of other tools.
#pragma once

#include <memory>
#include <string>

#include "embeddings/vectorizer.h"

namespace clotscan::embeddings {

// Writes fitted vectors as a file of their own, owner-only.
void write_vectors_file(const Vectorizer& vectors, const std::string& path);

// Reads such a file, or word vectors in GloVe's or word2vec's text format or word2vec's binary
// one, gzipped or not.
std::unique_ptr<const Vectorizer> read_vectors_file(const std::string& path);

}  // namespace clotscan::embeddings
