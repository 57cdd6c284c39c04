// Loads a heavy library when it is first needed, so that other commands start without it.
#pragma once

#include <string>
#include <string_view>

namespace clotscan {

// It is never unloaded: its threads may outlive us. Opening it again is cheap.
class SharedLibrary {
 public:
  // `file` is looked for where the program's linked libraries are.
  explicit SharedLibrary(std::string file);

  // An extern "C" function: function<decltype(XGBoosterCreate)>("XGBoosterCreate").
  template <typename Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(address(name));
  }

 private:
  void* address(const char* name) const;

  std::string file_;
  void* handle_;
};

// One of our own, which clotscan_module() in CMake puts in a folder on the program's RPATH.
SharedLibrary open_module(std::string_view name);

}  // namespace clotscan
