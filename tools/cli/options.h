// The options that several commands share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "corpora/report_reader.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

// Each of these sets its member to the default.
Option threads_option(std::uint64_t& threads);
Option seed_option(std::uint64_t& seed);
Option output_option(std::string& path);

Option lexicon_option(std::vector<std::string>& paths);
Option format_option(std::string& format);
// How to read a table of reports: --encoding, --text-column and their like.
std::vector<Option> input_options(ReportOptions& options);

}  // namespace clotscan::cli
