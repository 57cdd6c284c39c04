// Writes an HTML report: the embedded page, and the JSON that it shows (see docs/web.md).
#pragma once

#include <string_view>

#include "corpora/output_file.h"

namespace clotscan::web {

// `json` is one valid object whose "kind" picks the page, as in {"kind": "evaluation", ...}. Its
// strings may hold anything. The caller commits the file.
void write_report_page(std::string_view json, OutputFile& file);

}  // namespace clotscan::web
