// The pages that Vite builds, inside the program.
#pragma once

#include <span>

#include "corpora/embedded_file.h"

namespace clotscan::web {

std::span<const EmbeddedFile> report_template();

// The web app: index.html, app.js, app.css and app.svg.
std::span<const EmbeddedFile> app_files();

}  // namespace clotscan::web
