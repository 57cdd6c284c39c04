// The records of a feed, which may be a file, a pipe or a folder, as often as they are asked for.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "corpora/feeds/feed_file.h"
#include "corpora/table/table_reader.h"

namespace clotscan {

class FeedInput {
 public:
  // A pipe is held in memory.
  FeedInput(const std::string& path, TextStream text, TableOptions options);
  FeedInput(std::string folder, std::vector<std::string> paths, TableOptions options);

  void skip_texts() { pass_.needs_texts = false; }
  // Goes to the first record.
  void start(FeedPart part);
  // Valid until the next call, and null at the end.
  FeedRecord* next();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string place() const { return file_ ? file_->place() : name_; }
  [[nodiscard]] Progress progress() const;
  // Of this pass so far.
  void count(std::string_view what) { pass_.count(what); }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  bool open_next();

  std::string name_;
  std::vector<std::string> paths_;
  TableOptions options_;
  std::optional<std::size_t> held_bytes_;  // Of a pipe.
  Progress finished_;                      // The files before this one, out of all.
  std::size_t opened_ = 0;
  std::optional<TextStream> text_;
  std::unique_ptr<FeedFile> file_;
  FeedPass pass_;
  std::size_t given_ = 0;  // Of the pass's records.
};

// Whether the file is HL7 or FHIR.
bool is_feed_file(const std::string& path, const std::string& encoding);

}  // namespace clotscan
