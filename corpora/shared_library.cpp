#include "corpora/shared_library.h"

#include <dlfcn.h>

#include <utility>

#include "corpora/error.h"

namespace clotscan {

SharedLibrary::SharedLibrary(std::string file)
    : file_(std::move(file)), handle_(dlopen(file_.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr) {
    throw Error("cannot load {} ({}); install Clotscan again", file_, dlerror());
  }
}

void* SharedLibrary::address(const char* name) const {
  void* found = dlsym(handle_, name);
  if (found == nullptr) throw Error("{} has no function {}; install Clotscan again", file_, name);
  return found;
}

SharedLibrary open_module(std::string_view name) {
  return SharedLibrary(fmt::format("clotscan_{}.so", name));
}

}  // namespace clotscan
