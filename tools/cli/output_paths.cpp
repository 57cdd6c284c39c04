#include "tools/cli/output_paths.h"

#include <filesystem>
#include <set>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "tools/workspace/workspace.h"

namespace clotscan::cli {

void check_outputs(const std::vector<std::string>& outputs, std::span<const std::string> inputs,
                   const std::vector<std::string>& more_inputs) {
  std::set<std::filesystem::path> places;
  for (const std::string& path : outputs) {
    if (path.empty()) continue;
    refuse_to_replace_input(path, inputs);
    refuse_to_replace_input(path, more_inputs);
    workspace::refuse_to_replace_workspace(path);
    std::error_code unreachable;  // Opening it will say why.
    const auto place = weakly_canonical(std::filesystem::absolute(path), unreachable);
    if (!unreachable && !places.insert(place).second) {
      throw UsageError("two outputs would go to {}; give each its own file",
                       path == "-" ? "standard output" : path);
    }
  }
}

std::string checkpoint_beside(const std::string& output) {
  // /dev/stdout may lead to a regular file.
  const std::filesystem::path folder = std::filesystem::path(output).parent_path();
  std::error_code unknown;
  const bool is_stream = output == "-" || folder == "/dev" || folder == "/dev/fd" ||
                         std::filesystem::is_other(output, unknown);
  return is_stream || output.empty() ? "" : output + ".checkpoint";
}

}  // namespace clotscan::cli
