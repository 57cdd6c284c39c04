// The bytes of a model file: numbers, strings and vectors of numbers, little-endian and unpadded.
#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "corpora/error.h"

namespace clotscan {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

// Name the type at every call, with a fixed width: it is part of the file format.
template <typename T>
concept ArchiveNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

class ArchiveWriter {
 public:
  template <ArchiveNumber T>
  void number(std::type_identity_t<T> value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void flag(bool value) { number<std::uint8_t>(value ? 1 : 0); }

  // One byte. The enumerators' values become part of the file format.
  template <typename Enum>
  void choice(Enum value) {
    number<std::uint8_t>(static_cast<std::uint8_t>(value));
  }

  // Strings and vectors follow their length, a 64-bit number.
  void string(std::string_view text) {
    number<std::uint64_t>(text.size());
    bytes_ += text;
  }

  template <ArchiveNumber T, std::ranges::contiguous_range Range>
    requires std::is_same_v<T, std::ranges::range_value_t<Range>>
  void numbers(const Range& values) {
    number<std::uint64_t>(values.size());
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  }

  void strings(const std::vector<std::string>& texts) {
    number<std::uint64_t>(texts.size());
    for (const std::string& text : texts) string(text);
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Never reads past the end, and never allocates for more items than the bytes left could hold.
// Every failure is an InputError that begins with `name`.
class ArchiveReader {
 public:
  // `bytes` must outlive the reader.
  ArchiveReader(std::string_view bytes, std::string name) : rest_(bytes), name_(std::move(name)) {}

  template <ArchiveNumber T>
  T number() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  bool flag() { return choice(true); }

  // `last` is the enumerator with the highest value.
  template <typename Enum>
  Enum choice(Enum last) {
    const auto value = number<std::uint8_t>();
    require(value <= static_cast<std::uint8_t>(last), "an unknown setting");
    return static_cast<Enum>(value);
  }

  // The length of a list whose items take at least `item_bytes` each.
  std::size_t count(std::size_t item_bytes) {
    const auto items = number<std::uint64_t>();
    require(items <= rest_.size() / item_bytes, "a list longer than the file");
    return items;
  }

  // A view of the reader's bytes.
  std::string_view string() { return take(count(1)); }

  template <ArchiveNumber T>
  std::vector<T> numbers() {
    std::vector<T> values(count(sizeof(T)));
    const std::string_view source = take(values.size() * sizeof(T));
    source.copy(reinterpret_cast<char*>(values.data()), source.size());
    return values;
  }

  std::vector<std::string> strings() {
    std::vector<std::string> texts(count(sizeof(std::uint64_t)));
    for (std::string& text : texts) text = string();
    return texts;
  }

  // For a loader's own checks: require(weights.size() == width, "weights of the wrong size").
  void require(bool holds, std::string_view fault) const {
    if (!holds) refuse(fault);
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError("{}: the file is damaged ({}); copy it again, or train again", name_, fault);
  }

  void require_end() const { require(rest_.empty(), "bytes after its end"); }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string_view take(std::size_t size) {
    require(size <= rest_.size(), "it ends too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
  std::string name_;
};

}  // namespace clotscan
