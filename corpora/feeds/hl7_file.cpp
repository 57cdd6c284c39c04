// Marks off the messages of an HL7 v2 file, within their batches and MLLP frames.
#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/feed_file.h"
#include "corpora/feeds/hl7_message.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/table_reader.h"

namespace clotscan {
namespace {

constexpr char frame_start = '\x0B';
constexpr char frame_end = '\x1C';
// Files that were joined have one before each part.
constexpr std::string_view byte_order_mark = "\uFEFF";

bool is_delimiter(char c) { return c > ' ' && !is_alphanumeric(c) && is_ascii(c); }

// "MSH|^~", which no sentence or header of a table starts with.
bool is_header(std::string_view line, std::string_view id) {
  return line.size() > 5 && line.starts_with(id) &&
         std::ranges::all_of(line.substr(3, 3), is_delimiter) && line[3] != line[4] &&
         line[4] != line[5] && line[3] != line[5];
}

class Hl7File final : public FeedFile {
 public:
  explicit Hl7File(TextStream& text) : text_(text) {}

  bool read(FeedPass& pass) override {
    text_.consume(std::exchange(length_, 0));
    if (!find_start()) return false;
    find_end();
    try {
      message_.read(text_.pending().substr(0, length_), text_.is_raw());
      check_last_segment();
      read_orders(message_, pass);
    } catch (const InputError& error) {
      throw InputError("{}: {}", place(), error.what());
    }
    return true;
  }

  [[nodiscard]] std::string place() const override {
    return fmt::format("{}, line {} (message {})", text_.bytes().name(), text_.line(), messages_);
  }

 private:
  // From `start` in the pending text. Earlier views become invalid.
  std::string_view line_at(std::size_t start) {
    for (std::size_t end = start;;) {
      const std::string_view text = text_.pending();
      end += std::strcspn(text.data() + end, "\r\n\x0B\x1C");
      if (end > max_row_bytes) {
        throw InputError("{}: longer than {} MiB; have it sent without its attachments", place(),
                         max_row_bytes >> 20);
      }
      if (end == text.size() && !text_.ended()) {
        text_.grow();
      } else if (end < text.size() && text[end] == '\0') {
        ++end;
      } else {
        return text.substr(start, end - start);
      }
    }
  }

  [[nodiscard]] bool is_trailer(std::string_view line, std::string_view id) const {
    return line.starts_with(id) && (line.size() == 3 || line[3] == separator_);
  }

  // Consumes what stands between messages. False at the end.
  bool find_start() {
    for (is_framed_ = false; !text_.fill(1).empty();) {
      const std::string_view line = line_at(0);
      if (line.starts_with(byte_order_mark)) {
        text_.consume(byte_order_mark.size());
        continue;
      }
      if (is_header(line, "MSH")) {
        separator_ = line[3];
        ++messages_;
        if (in_batch_) ++*in_batch_;
        return true;
      }
      read_envelope(line);
      if (!line.empty() || text_.pending().starts_with(frame_start)) is_framed_ = line.empty();
      text_.consume(std::max<std::size_t>(line.size(), 1));
    }
    if (in_batch_) refuse_cut("the batch has no BTS segment");
    return false;
  }

  void read_envelope(std::string_view line) {
    if (is_header(line, "FHS") || is_header(line, "BHS")) {
      separator_ = line[3];
      if (line.starts_with("BHS")) in_batch_ = 0;
    } else if (is_trailer(line, "BTS")) {
      const auto count = parse_number<std::size_t>(trim(piece(line, separator_, 2)));
      if (count && in_batch_ && count != in_batch_) {
        refuse_cut(fmt::format("the batch has {} messages, and BTS-1 says {}", *in_batch_, *count));
      }
      in_batch_.reset();
    } else if (!is_trailer(line, "FTS") && line.find_first_not_of(" \t\x1A") != line.npos) {
      throw InputError("{}, line {}: this is in no message; remove it, or give it an MSH segment",
                       text_.bytes().name(), text_.line());
    }
  }

  void find_end() {
    length_ = line_at(0).size();
    while (length_ < text_.pending().size() && text_.pending()[length_] != frame_end) {
      std::string_view line = line_at(length_ + 1);
      const std::size_t size = line.size();
      if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
      if (is_header(line, "MSH") || is_header(line, "BHS") || is_header(line, "FHS") ||
          is_trailer(line, "BTS") || is_trailer(line, "FTS")) {
        break;
      }
      length_ += size + 1;
    }
    if (is_framed_ && !text_.pending().substr(length_).starts_with(frame_end)) {
      refuse_cut("the MLLP frame does not end");
    }
  }

  // Without a frame or a batch, only a lone header, or a result that lacks its status, shows where
  // a copy broke off.
  void check_last_segment() const {
    const std::string_view text = text_.pending();
    const auto lines = message_.lines();
    if (length_ < text.size() || text.ends_with('\r') || text.ends_with('\n')) return;
    if (lines.size() == 1) {
      throw InputError("the file ends within a header, so it is cut short; copy it again");
    }
    const auto has_status = [&](auto line) { return !message_.segment(line)[11].empty(); };
    const auto is_result = [](std::string_view line) { return line.starts_with("OBX"); };
    const auto first = std::ranges::find_if(lines, is_result);
    if (is_result(lines.back()) && has_status(*first) && !has_status(lines.back())) {
      throw InputError("the file ends within a result, so it is cut short; copy it again");
    }
  }

  [[noreturn]] void refuse_cut(std::string_view sign) const {
    throw InputError("{}: {}, so the file is cut short or damaged; copy it again", place(), sign);
  }

  TextStream& text_;
  Hl7Message message_;
  std::size_t length_ = 0;  // Of the message that the pending text starts with.
  std::size_t messages_ = 0;
  std::optional<std::size_t> in_batch_;  // The messages so far.
  char separator_ = '|';
  bool is_framed_ = false;
};

}  // namespace

bool is_hl7(std::string_view head) {
  // Whatever the encoding, the header is ASCII, and so is all but a byte order mark before it.
  std::string start(head);
  std::erase(start, '\0');
  start.erase(0, start.find_first_not_of(" \t\r\n\x0B\xEF\xBB\xBF\xFE\xFF"));
  return is_header(start, "MSH") || is_header(start, "FHS") || is_header(start, "BHS");
}

std::unique_ptr<FeedFile> open_hl7(TextStream& text) { return std::make_unique<Hl7File>(text); }

}  // namespace clotscan
