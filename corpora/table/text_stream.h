// A window of valid UTF-8 that moves over a file in any encoding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "corpora/table/byte_stream.h"

struct UConverter;

namespace clotscan {

bool is_utf8(std::string_view bytes);

class TextStream {
 public:
  // What the bytes are where nothing names their encoding. An HL7 message names its own.
  enum class Unnamed : std::uint8_t { utf8, raw };

  // A byte order mark overrides `encoding`.
  TextStream(ByteStream bytes, const std::string& encoding, Unnamed unnamed = Unnamed::utf8);

  [[nodiscard]] bool is_raw() const { return raw_; }

  // What has been read and not yet consumed. A NUL follows it, and room for simdjson's padding.
  [[nodiscard]] std::string_view pending() const { return std::string_view(text_).substr(start_); }
  void consume(std::size_t count) { start_ += count; }
  // Whether nothing follows pending().
  [[nodiscard]] bool ended() const { return ended_; }
  // Reads until `count` bytes are pending or the file ends. Earlier views become invalid.
  std::string_view fill(std::size_t count);
  // Doubles pending(), so that parsing a long row again and again takes linear time in all.
  void grow() { fill((2 * pending().size()) + 1); }
  // Takes back what was consumed since the stream ended.
  void rewind(std::size_t pending_bytes) { start_ = text_.size() - pending_bytes; }

  // The line of the file that holds this position in pending(), from 1.
  [[nodiscard]] std::size_t line(std::size_t position = 0) const;
  [[nodiscard]] const ByteStream& bytes() const { return bytes_; }

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  void read_utf8();
  void read_converted();
  [[noreturn]] void refuse(std::size_t position) const;

  ByteStream bytes_;
  std::string encoding_;
  Converter converter_;  // Null for UTF-8, which is only checked.
  std::string text_;
  std::string undecoded_;
  std::size_t start_ = 0;
  std::size_t lines_before_ = 0;  // Line ends that have left text_.
  char line_end_ = '\n';
  bool ended_ = false;
  bool raw_ = false;
};

}  // namespace clotscan
