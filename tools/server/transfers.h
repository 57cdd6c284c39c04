// The private folder, beside the workspace, where uploads wait and exports are written.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "tools/workspace/workspace.h"

namespace clotscan::server {

// The place for one file, which is removed with this object.
class Transfer {
 public:
  // `name` is the user's. Readers go by its extension, and messages repeat it.
  Transfer(const std::filesystem::path& parent, std::int64_t id, std::string_view name);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer();

  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  // `message` as the user should read it, without the server's folders.
  [[nodiscard]] std::string without_folder(std::string message) const;

 private:
  std::int64_t id_;
  std::filesystem::path folder_;
  std::string path_;
};

// Any thread may make any call.
class Transfers {
 public:
  // Removes what a server that was killed has left.
  explicit Transfers(const std::string& workspace_path);
  ~Transfers();

  std::shared_ptr<const Transfer> make(std::string_view name);

  // Each user has one upload at most. Null drops it.
  void keep(workspace::UserId user, std::shared_ptr<const Transfer> upload);
  // NotFoundError unless this is the user's upload.
  std::shared_ptr<const Transfer> find(workspace::UserId user, std::int64_t id);

 private:
  std::filesystem::path folder_;
  std::atomic<std::int64_t> last_id_ = 0;
  std::mutex mutex_;
  std::map<workspace::UserId, std::shared_ptr<const Transfer>> uploads_;
};

}  // namespace clotscan::server
