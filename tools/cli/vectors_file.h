// Files of fitted vectors, which `embed --save` writes and `--vectors-file` reads.
#pragma once

#include <memory>
#include <string>

#include "embeddings/vectorizer.h"

namespace clotscan::cli {

// The bytes of such a file.
std::string seal_vectors(const embeddings::Vectorizer& vectors);

// Reads such a file, or word vectors in the formats of GloVe and word2vec.
std::unique_ptr<const embeddings::Vectorizer> read_vectors_file(const std::string& path);

}  // namespace clotscan::cli
