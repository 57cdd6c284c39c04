#include "tools/cli/class_sizes.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "corpora/label.h"
#include "models/class_names.h"
#include "tools/cli/run_record.h"

namespace clotscan::cli {
namespace {

constexpr std::size_t too_few_labels = 3;

bool is_of_the_seven(std::string_view name) { return parse_label(name).has_value(); }

std::string_view doubt_about(std::string_view name, std::size_t size) {
  // What R, pandas, Excel and databases write in an empty cell.
  const std::vector<std::string> gaps{"NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", "\\N"};
  if (models::find_class(name, gaps)) return "  (a class; if it means no label, empty those cells)";
  const bool is_rare = size > 0 && size < too_few_labels;
  return is_rare && !is_of_the_seven(name) ? "  (so few: is it misspelt?)" : "";
}

}  // namespace

void print_class_sizes(std::span<const std::string> classes, std::span<const std::size_t> sizes) {
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    fmt::print(stderr, "  {:<20} {:>10}{}\n", classes[i], fmt::group_digits(sizes[i]),
               doubt_about(classes[i], sizes[i]));
  }
  if (std::ranges::count_if(classes, is_of_the_seven) > 1 &&
      !std::ranges::all_of(classes, is_of_the_seven)) {
    print_notes(
        {"the labels are not all among the seven classes, so only those above can be given"});
  }
}

}  // namespace clotscan::cli
