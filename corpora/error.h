// The errors that users see. Each names the place, the cause and the remedy, and never holds a
// patient's text.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace clotscan {

class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// A file cannot be read as it is.
class InputError : public Error {
 public:
  using Error::Error;
};

// A result cannot be written.
class OutputError : public Error {
 public:
  using Error::Error;
};

// The call is wrong, whatever the files hold. The program exits with 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace clotscan
