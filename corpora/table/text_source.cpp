// Text files, one report each: a single file, or all that a folder and its subfolders hold.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/feeds/feed_table.h"
#include "corpora/table/row_source.h"

namespace clotscan {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view letters) {
  return column_key(path.extension().string()) == letters;
}

fs::path without_gz(fs::path path) {
  return has_extension(path, "gz") ? path.replace_extension() : path;
}

// Those that are not hidden, relative to the folder and sorted.
std::vector<std::string> list_files(const fs::path& folder) {
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() || entry->is_symlink()) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

class TextSource final : public RowSource {
 public:
  explicit TextSource(TextStream text) : text_(std::move(text)) {
    name = text_->bytes().name();
    const fs::path path = name;
    folder_ = path.parent_path();
    files_.push_back(path.filename());
    progress_.bytes_total = text_->bytes().progress().bytes_total;
    columns = {"report_id", "text"};
  }

  TextSource(const std::string& folder, std::vector<std::string> files, std::string encoding)
      : folder_(folder), encoding_(std::move(encoding)), files_(std::move(files)) {
    name = folder;
    const std::size_t others = std::erase_if(files_, std::not_fn(is_text_file_name));
    if (files_.empty()) {
      throw InputError("{}: the folder holds no .txt file, HL7 or FHIR; name tables one by one",
                       name);
    }
    if (others > 0) {
      notes.push_back(
          fmt::format("{}: files left out because they are not .txt: {}", name, others));
    }
    progress_.bytes_total = 0;
    for (const std::string& file : files_) *progress_.bytes_total += fs::file_size(folder_ / file);
    columns = {"report_id", "text"};
  }

  bool next(std::vector<std::string_view>& row) override {
    if (read_ == files_.size()) return false;
    const std::string& file = files_[read_++];
    if (read_ > 1 || !text_) text_.emplace(ByteStream(place()), encoding_);
    const std::string_view text = text_->fill(max_row_bytes + 1);
    if (text.size() > max_row_bytes) {
      throw InputError("{}: longer than {} MiB; give each report a file of its own", place(),
                       max_row_bytes >> 20);
    }
    id_ = without_gz(file).replace_extension();
    if (!is_utf8(id_)) throw InputError("{}: the file's name is not UTF-8; rename it", place());
    progress_.bytes_done += text_->bytes().progress().bytes_done;
    row = {id_, text};
    return true;
  }

  [[nodiscard]] std::string place() const override {
    return read_ == 0 ? name : (folder_ / files_[read_ - 1]).string();
  }

  [[nodiscard]] Progress progress() const override { return progress_; }

 private:
  fs::path folder_;
  std::string encoding_;
  std::vector<std::string> files_;  // Relative to the folder.
  std::size_t read_ = 0;
  std::optional<TextStream> text_;
  std::string id_;
  Progress progress_;
};

}  // namespace

bool is_text_file_name(std::string_view path) { return has_extension(without_gz(path), "txt"); }

std::unique_ptr<RowSource> open_text_file(TextStream text) {
  return std::make_unique<TextSource>(std::move(text));
}

std::unique_ptr<RowSource> open_text_folder(const std::string& path, const TableOptions& options) {
  try {
    std::vector<std::string> files = list_files(path);
    if (auto feed = open_feed_folder(path, files, options)) return feed;
    return std::make_unique<TextSource>(path, std::move(files), options.encoding);
  } catch (const fs::filesystem_error& error) {
    throw InputError("cannot read {}: {}", error.path1().empty() ? path : error.path1().string(),
                     error.code().message());
  }
}

}  // namespace clotscan
