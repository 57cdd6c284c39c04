// A data file that the build has put inside the program (see tools/cmake/embed.cmake).
#pragma once

#include <string_view>

namespace clotscan {

struct EmbeddedFile {
  std::string_view name;  // Without its folder.
  std::string_view content;
};

}  // namespace clotscan
