// Values on their way into a statement, and rows on their way out.
#pragma once

#include <concepts>
#include <map>
#include <type_traits>
#include <variant>

#include "tools/workspace/names.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Statement;
}

namespace clotscan::workspace {

struct Blob {
  std::string_view bytes;
};

template <typename T>
concept Whole = std::integral<T> || (std::is_enum_v<T> && !Named<T>);

// A parameter. It does not own its text.
struct Value {
  Value(std::nullopt_t) {}
  Value(Whole auto number) : held(static_cast<std::int64_t>(number)) {}
  Value(Named auto enumerator) : held(name(enumerator)) {}
  Value(double number) : held(number) {}
  Value(const char* text) : held(std::string_view(text)) {}
  Value(std::string_view text) : held(text) {}
  Value(const std::string& text) : held(std::string_view(text)) {}
  Value(Blob blob) : held(blob) {}
  template <typename Clock>
  Value(std::chrono::time_point<Clock, std::chrono::seconds> time)
      : Value(time.time_since_epoch().count()) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value(std::nullopt)) {}

  std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> held;
};

using Statements = std::multimap<std::string, std::unique_ptr<SQLite::Statement>, std::less<>>;

// A running statement, which goes back to its connection's cache at the end.
class Rows {
 public:
  Rows(Database& database, Statements::node_type statement);
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows();

  // Moves to the next row, if there is one, and reads its first columns.
  bool next(auto&... targets) {
    if (!step()) return false;
    read(targets...);
    return true;
  }

  // Reads the row's next columns. A string_view is valid until the next row.
  void read(auto&... targets) { (take(targets), ...); }

 private:
  bool step();
  [[nodiscard]] bool at_null() const;
  std::int64_t whole();
  [[noreturn]] void refuse_name() const;

  void take(double& target);
  void take(std::string_view& target);
  void take(std::string& target);

  template <Whole T>
  void take(T& target) {
    target = static_cast<T>(whole());
  }

  template <Named T>
  void take(T& target) {
    std::string_view text;
    take(text);
    const auto found = from_name<T>(text);
    if (!found) refuse_name();
    target = *found;
  }

  template <typename Clock>
  void take(std::chrono::time_point<Clock, std::chrono::seconds>& target) {
    target = std::chrono::time_point<Clock, std::chrono::seconds>(std::chrono::seconds(whole()));
  }

  template <typename T>
  void take(std::optional<T>& target) {
    if (at_null()) {
      target.reset();
      ++column_;
    } else {
      take(target.emplace());
    }
  }

  Database& database_;
  Statements::node_type statement_;
  int column_ = 0;
};

}  // namespace clotscan::workspace
