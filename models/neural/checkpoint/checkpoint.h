// Opens a pretrained model of the BERT family, as Hugging Face's transformers saves it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "corpora/error.h"
#include "corpora/progress.h"
#include "models/neural/bert/config.h"
#include "models/neural/weights.h"
#include "nlp/subwords/encoder.h"

namespace clotscan::models::neural {

struct Checkpoint {
  BertConfig config;
  // Just the tensors that config.h names, each finite and of the shape that `config` implies.
  // "pooler.dense" is there only if the files have it. No head is, so neither is "classifier".
  Weights weights;
  std::shared_ptr<const nlp::SubwordEncoder> encoder;
};

// The network or the hub is down, or downloads are turned off.
class HubUnreachable : public InputError {
 public:
  using InputError::InputError;
};

using DownloadProgress = std::function<void(std::string_view file, const Progress&)>;

// `folder_or_name` if it is a folder. A name on the hub, such as "google-bert/bert-base-uncased",
// is downloaded the first time, and found in the cache after that.
std::filesystem::path find_checkpoint(const std::string& folder_or_name,
                                      const DownloadProgress& progress = {});

// Uses no network, and runs nothing that the files hold. Every fault is an InputError.
Checkpoint read_checkpoint(const std::filesystem::path& folder);

}  // namespace clotscan::models::neural
