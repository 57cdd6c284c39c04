// The pages that Vite builds, inside the program.
#pragma once

#include <span>

#include "corpora/embedded_file.h"

namespace clotscan::web {

std::span<const EmbeddedFile> report_template();

}  // namespace clotscan::web
