#include "tools/cli/vectors_file.h"

#include "corpora/table/byte_stream.h"
#include "embeddings/files/word2vec_format.h"
#include "models/model_file.h"

namespace clotscan::cli {
namespace {

constexpr std::string_view kind = "set of vectors";

}  // namespace

std::string seal_vectors(const embeddings::Vectorizer& vectors) {
  ArchiveWriter content;
  vectors.save(content);
  return models::seal_model(kind, content);
}

std::unique_ptr<const embeddings::Vectorizer> read_vectors_file(const std::string& path) {
  ByteStream bytes(path);
  // Every model file starts with this byte, and no UTF-8 text does.
  if (!bytes.head().starts_with('\x89')) return embeddings::read_word_vectors(std::move(bytes));
  const models::ModelFile file(path, kind);
  ArchiveReader content = file.content();
  auto vectors = embeddings::load_vectorizer(content);
  content.require_end();
  return vectors;
}

}  // namespace clotscan::cli
