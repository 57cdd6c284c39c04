// What a command is: a description of its options, and the work. Only main.cpp knows the parser,
// whose header is slow to compile.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clotscan::cli {

// Each kind of option points at the member that it fills. The member's first value is the default.
struct Flag {
  bool* value;
};
struct Text {
  std::string* value;
  std::vector<std::string> choices;  // Empty: any text.
};
struct Number {
  std::uint64_t* value;
  std::uint64_t lowest = 0;
  std::uint64_t highest = std::numeric_limits<std::uint64_t>::max();
};
struct Decimal {
  double* value;
  double lowest = 0;
  double highest = 1;
};
struct List {
  std::vector<std::string>* values;  // The option may be repeated.
  char separator = '\0';
};

struct Option {
  std::string_view names;  // "-o,--output". Without dashes, a required positional argument.
  std::string_view placeholder;
  std::string_view help;
  std::variant<Flag, Text, Number, Decimal, List> target;
  std::string_view group = "Options";
};

struct Usage {
  std::string_view name;  // "risk score" is in the group "risk", which must be listed before it.
  std::string_view summary;
  std::vector<Option> options;
  std::string_view examples;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual Usage usage() = 0;
  // Called once the options are filled. Fails by throwing.
  virtual void run() = 0;
};

// In the order that the help lists them.
std::vector<std::unique_ptr<Command>> all_commands();

}  // namespace clotscan::cli
