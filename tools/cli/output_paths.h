// Where a command may write. Every command that names a file to write asks here before it works.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace clotscan::cli {

// UsageError if an output would replace an input, a workspace or another output. An empty name
// stands for an option that was not given.
void check_outputs(const std::vector<std::string>& outputs, std::span<const std::string> inputs,
                   const std::vector<std::string>& more_inputs = {});

// Where to keep the progress towards `output`. Empty for a device or a pipe.
std::string checkpoint_beside(const std::string& output);

}  // namespace clotscan::cli
