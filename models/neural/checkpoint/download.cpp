// Fills the cache from the hub. config.json is written last, so a folder that has it is whole.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "corpora/output_file.h"
#include "corpora/shared_library.h"
#include "models/neural/checkpoint/checkpoint.h"
#include "models/neural/checkpoint/hub_names.h"
#include "models/neural/checkpoint/mapped_file.h"
#include "models/neural/checkpoint/parts.h"
#include "models/neural/checkpoint/transfer.h"

namespace clotscan::models::neural {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path cache_folder(std::string name) {
  fs::path cache = variable("XDG_CACHE_HOME");
  if (!cache.is_absolute()) cache = fs::path(variable("HOME")) / ".cache";
  if (!cache.is_absolute()) throw OutputError("no folder to download to; set XDG_CACHE_HOME");
  return cache / "clotscan/checkpoints" / name.replace(name.find('/'), 1, "--");
}

std::string endpoint() {
  std::string address = variable("HF_ENDPOINT");
  while (address.ends_with('/')) address.pop_back();
  return address.empty() ? "https://huggingface.co" : address;
}

bool is_offline() {
  const std::string value = lowered(variable("HF_HUB_OFFLINE"));
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

class Download {
 public:
  Download(std::string name, fs::path folder, const DownloadProgress& progress)
      : name_(std::move(name)), folder_(std::move(folder)), progress_(progress) {}

  void run() {
    if (is_offline()) throw HubUnreachable("{}", advice("HF_HUB_OFFLINE is set"));
    std::string config;
    const bool exists = fetch(config_file, [&](std::string_view piece) {
      config += piece;
      if (config.size() > JsonValue::most_bytes) fail("its config.json is too large");
    });
    if (!exists) fail("the hub has no such model");
    // What cannot be used is refused before its weights are fetched.
    read_config(JsonValue(config, fmt::format("{}/{}", name_, config_file)));

    std::error_code error;
    create_directories(folder_, error);
    if (error) {
      throw OutputError("cannot make {} ({}); set XDG_CACHE_HOME to another folder",
                        folder_.string(), error.message());
    }
    save(tokenizer_settings_file);
    read_encoder(save_first_of(vocabulary_files));
    for (const std::string& shard : shards_of(save_first_of(weight_files))) {
      if (!save(shard)) fail("it lacks " + shard);
    }
    OutputFile last(folder_ / config_file);
    last.write(config);
    last.commit();
  }

 private:
  [[nodiscard]] std::string advice(std::string_view reason) const {
    return fmt::format(
        "cannot download {} ({}); on a machine that reaches the hub, put its config.json, "
        "tokenizer_config.json, tokenizer.json (or vocab.txt) and model.safetensors (or "
        "pytorch_model.bin) in a folder, carry that over, and give it to --checkpoint",
        name_, reason);
  }

  [[noreturn]] void fail(std::string_view reason) const {
    throw InputError("cannot download {} ({}); check the name, or give --checkpoint a folder",
                     name_, reason);
  }

  // False if the model has no such file.
  bool fetch(std::string_view file, const std::function<void(std::string_view)>& write) {
    Transfer transfer{.url = fmt::format("{}/{}/resolve/{}/{}", endpoint(), name_, revision_, file),
                      .receive = [&](std::string_view piece, const Progress& progress) {
                        write(piece);
                        if (progress_) progress_(file, progress);
                      }};
    open_module("transfer").function<decltype(clotscan_transfer)>("clotscan_transfer")(transfer);
    if (transfer.status == 0) throw HubUnreachable("{}", advice(transfer.failure));
    if (!transfer.failure.empty()) {
      throw InputError("{}", advice(fmt::format("{}: {}", file, transfer.failure)));
    }
    // The other files then come from the same commit.
    if (file == config_file && !transfer.commit.empty()) revision_ = transfer.commit;
    switch (transfer.status) {
      case 200:
        return true;
      case 404:
        return false;
      case 401:
      case 403:
        fail(fmt::format("HTTP {}: no such public model, or it is blocked", transfer.status));
      default:
        throw HubUnreachable("{}", advice(fmt::format("HTTP {}", transfer.status)));
    }
  }

  bool save(std::string_view file) {
    OutputFile out(folder_ / file);
    if (!fetch(file, [&](std::string_view piece) { out.write(piece); })) {
      fs::remove(folder_ / file);  // From an earlier try, at another commit.
      return false;
    }
    out.commit();
    return true;
  }

  fs::path save_first_of(std::span<const std::string_view> files) {
    for (const std::string_view file : files) {
      if (save(file)) return folder_ / file;
    }
    fail(fmt::format("it has no {}", fmt::join(files, " or ")));
  }

  std::string name_;
  fs::path folder_;
  const DownloadProgress& progress_;
  std::string revision_ = "main";
};

}  // namespace

fs::path find_checkpoint(const std::string& folder_or_name, const DownloadProgress& progress) {
  std::error_code ignored;
  if (fs::is_directory(folder_or_name, ignored)) return folder_or_name;
  const std::string name = hub_name(folder_or_name);
  fs::path folder = cache_folder(name);
  if (!exists(folder / config_file, ignored)) Download(name, folder, progress).run();
  return folder;
}

}  // namespace clotscan::models::neural
