#include "corpora/feeds/feed_input.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"

namespace clotscan {
namespace {

constexpr std::size_t most_held_bytes = std::size_t{1} << 30;
constexpr std::size_t most_named_types = 30;

std::unique_ptr<FeedFile> open_file(TextStream& text) {
  return is_hl7(text.bytes().head()) ? open_hl7(text) : open_fhir(text);
}

// Unset unless it is a feed.
std::optional<TextStream> open_text(const std::string& path, const std::string& encoding) {
  ByteStream bytes(path);
  if (is_hl7(bytes.head())) return TextStream(std::move(bytes), encoding, TextStream::Unnamed::raw);
  std::string start = bytes.head();
  std::erase_if(start, [](char c) { return c <= ' ' || !is_ascii(c); });
  if (!start.starts_with("{\"") && !start.starts_with("[{\"")) return std::nullopt;
  TextStream text(std::move(bytes), encoding);
  return is_fhir(text) ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

void FeedPass::count(std::string_view what) {
  const auto found = counts.find(what);
  ++(found != counts.end() ? found->second : counts[std::string(what)]);
}

void FeedPass::count_other(std::string_view noun, std::string_view type) {
  // Only what looks like the name of a type is shown.
  const bool is_name = !type.empty() && type.size() <= 40 && is_upper(type[0]) &&
                       std::ranges::all_of(type, is_alphabetic);
  const std::string what = fmt::format("{} {}, which are not read", type, noun);
  const bool is_shown = is_name && (counts.size() < most_named_types || counts.contains(what));
  count(is_shown ? what : fmt::format("other {}, which are not read", noun));
}

FeedInput::FeedInput(const std::string& path, TextStream text, TableOptions options)
    : name_(text.bytes().name()),
      paths_{path},
      options_(std::move(options)),
      finished_{.bytes_total = text.bytes().progress().bytes_total},
      pass_{.clock = FeedClock(options_.time_zone)} {
  if (std::error_code error; path != "-" && std::filesystem::is_regular_file(path, error)) return;
  held_bytes_ = text.fill(most_held_bytes + 1).size();
  if (*held_bytes_ > most_held_bytes) {
    throw InputError("{}: a feed in a pipe may have up to {} GiB; save it to a file", name_,
                     most_held_bytes >> 30);
  }
  text_.emplace(std::move(text));
}

FeedInput::FeedInput(std::string folder, std::vector<std::string> paths, TableOptions options)
    : name_(std::move(folder)),
      paths_(std::move(paths)),
      options_(std::move(options)),
      finished_{.bytes_total = 0},
      pass_{.clock = FeedClock(options_.time_zone)} {
  for (const std::string& path : paths_) {
    std::error_code error;
    if (const auto size = std::filesystem::file_size(path, error); !error) {
      *finished_.bytes_total += size;
    }
  }
}

void FeedInput::start(FeedPart part) {
  file_.reset();
  finished_.bytes_done = opened_ = given_ = 0;
  pass_.part = part;
  pass_.records.clear();
  pass_.counts.clear();
}

bool FeedInput::open_next() {
  finished_ = progress();
  file_.reset();
  while (!file_ && opened_ < paths_.size()) {
    const std::string& path = paths_[opened_++];
    if (held_bytes_) {
      text_->rewind(*held_bytes_);
    } else {
      text_ = open_text(path, options_.encoding);
    }
    if (text_) file_ = open_file(*text_);
    if (!text_) pass_.count("files left out because they are neither HL7 nor FHIR");
  }
  return file_ != nullptr;
}

FeedRecord* FeedInput::next() {
  while (given_ == pass_.records.size()) {
    pass_.records.clear();
    given_ = 0;
    if (!(file_ && file_->read(pass_)) && !open_next()) return nullptr;
  }
  return &pass_.records[given_++];
}

Progress FeedInput::progress() const {
  Progress progress = finished_;
  if (file_) progress.bytes_done += text_->bytes().progress().bytes_done;
  return progress;
}

std::vector<std::string> FeedInput::notes() const {
  std::vector<std::string> notes;
  notes.reserve(pass_.counts.size() + 2);
  for (const auto& [what, count] : pass_.counts) {
    notes.push_back(fmt::format("{}: {}: {}", name_, what, count));
  }
  if (const std::string& zone = pass_.clock.assumed_zone(); !zone.empty()) {
    notes.push_back(fmt::format(
        "{}: times in UTC are put on this computer's clock ({}); if the hospital's differs, name "
        "it with --time-zone",
        name_, zone));
  }
  if (pass_.clock.has_mixed_zones()) {
    notes.push_back(fmt::format(
        "{}: its times are of several zones, and are taken as written; name the hospital's with "
        "--time-zone",
        name_));
  }
  return notes;
}

bool is_feed_file(const std::string& path, const std::string& encoding) {
  return open_text(path, encoding).has_value();
}

}  // namespace clotscan
