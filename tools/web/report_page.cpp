#include "tools/web/report_page.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "tools/web/embedded_pages.h"

namespace clotscan::web {
namespace {

// Where report.html wants its JSON. The build refuses a script that opens a comment.
constexpr std::string_view slot = "<!--data-->";

// Without "<", nothing can end the script element or open a comment in it. JSON has these
// characters only inside strings, where the escapes mean the same.
constexpr auto escapes = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"<", "\\u003c"}, {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}});

std::string escape_for_script(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  while (!json.empty()) {
    const auto* escape = std::ranges::find_if(
        escapes, [&](const auto& candidate) { return json.starts_with(candidate.first); });
    if (escape == escapes.end()) {
      safe += json.front();
      json.remove_prefix(1);
    } else {
      safe += escape->second;
      json.remove_prefix(escape->first.size());
    }
  }
  return safe;
}

}  // namespace

void write_report_page(std::string_view json, OutputFile& file) {
  const std::string_view page = report_template().front().content;
  const std::size_t place = page.find(slot);
  file.write(page.substr(0, place));
  file.write(escape_for_script(json));
  file.write(page.substr(place + slot.size()));
}

}  // namespace clotscan::web
