#include "tools/server/transfers.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace clotscan::server {
namespace {

void make_private_folder(const std::filesystem::path& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST) return;
  throw OutputError("cannot make a folder beside the workspace: {}",
                    std::generic_category().message(errno));
}

void remove_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

bool is_plain_name(std::string_view name) {
  const auto is_special = [](unsigned char c) { return c < ' ' || c == '/'; };
  return !name.empty() && name.size() <= 200 && name != "." && name != ".." &&
         std::ranges::none_of(name, is_special);
}

}  // namespace

Transfer::Transfer(const std::filesystem::path& parent, std::int64_t id, std::string_view name)
    : id_(id), folder_(parent / std::to_string(id)), path_(folder_ / name) {
  if (!is_plain_name(name)) {
    throw UsageError("name must be a file's name of up to 200 bytes, without a folder");
  }
  make_private_folder(parent);
  make_private_folder(folder_);
}

Transfer::~Transfer() { remove_folder(folder_); }

std::string Transfer::without_folder(std::string message) const {
  const std::string prefix = folder_ / "";
  for (std::size_t at = 0; (at = message.find(prefix, at)) != std::string::npos;) {
    message.erase(at, prefix.size());
  }
  return message;
}

Transfers::Transfers(const std::string& workspace_path)
    : folder_(std::filesystem::canonical(workspace_path) += "-transfers") {
  remove_folder(folder_);
}

Transfers::~Transfers() { remove_folder(folder_); }

std::shared_ptr<const Transfer> Transfers::make(std::string_view name) {
  return std::make_shared<const Transfer>(folder_, ++last_id_, name);
}

void Transfers::keep(workspace::UserId user, std::shared_ptr<const Transfer> upload) {
  const std::scoped_lock lock(mutex_);
  uploads_[user].swap(upload);
}

std::shared_ptr<const Transfer> Transfers::find(workspace::UserId user, std::int64_t id) {
  const std::scoped_lock lock(mutex_);
  if (const auto& upload = uploads_[user]; upload && upload->id() == id) return upload;
  throw workspace::NotFoundError("that upload is gone; send the file again");
}

}  // namespace clotscan::server
