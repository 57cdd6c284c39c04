// Marks off the objects of JSON Lines or of a JSON array. simdjson streams the first but not the
// second.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "corpora/table/text_stream.h"

namespace clotscan {

class JsonObjects {
 public:
  explicit JsonObjects(TextStream& text) : text_(text) {}

  // Empty at the end. Room for simdjson's padding follows it.
  std::string_view next();
  // Lets the stream drop the objects so far.
  void consume() { text_.consume(std::exchange(at_.end, 0)); }
  // Goes back to the first, if none has been consumed.
  void restart() { at_ = {}; }
  // The bytes since the last consume().
  [[nodiscard]] std::size_t passed() const { return at_.end; }

  [[nodiscard]] std::string place() const;
  [[noreturn]] void refuse_syntax() const;

 private:
  struct Position {
    std::size_t start = 0;  // Of the current object in the pending text.
    std::size_t end = 0;
    std::size_t objects = 0;
    bool in_array = false;
  };

  bool find_start();
  bool find_end();

  TextStream& text_;
  Position at_;
};

}  // namespace clotscan
