#include "models/neural/checkpoint/checkpoint.h"

#include <fmt/ranges.h>

#include "corpora/error.h"
#include "models/neural/checkpoint/parts.h"

namespace clotscan::models::neural {

std::filesystem::path first_of(std::span<const std::string_view> files,
                               const std::filesystem::path& folder) {
  for (const std::string_view file : files) {
    std::error_code ignored;
    if (exists(symlink_status(folder / file, ignored))) return folder / file;
  }
  throw InputError("{} has no {}; give the folder of a whole Hugging Face checkpoint",
                   folder.string(), fmt::join(files, " or "));
}

Checkpoint read_checkpoint(const std::filesystem::path& folder) {
  const BertConfig config = read_config(JsonValue::read(first_of({&config_file, 1}, folder)));
  const std::filesystem::path vocabulary = first_of(vocabulary_files, folder);
  const auto encoder = read_encoder(vocabulary);
  if (encoder->size() > config.vocabulary) {
    throw InputError("{} has {} pieces, and {} allows for {}; take both from one checkpoint",
                     vocabulary.string(), encoder->size(), config_file, config.vocabulary);
  }
  return {.config = config,
          .weights = read_weights(first_of(weight_files, folder), config),
          .encoder = encoder};
}

}  // namespace clotscan::models::neural
