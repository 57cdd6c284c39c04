#include "corpora/clinical/identifier.h"

#include <algorithm>

#include "corpora/ascii.h"
#include "corpora/table/missing_value.h"

namespace clotscan {
namespace {

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

std::string_view plain_id(std::string_view id) {
  id = trim(id);
  if (id.ends_with(".0") && is_number(id.substr(0, id.size() - 2))) id.remove_suffix(2);
  return is_missing(id) ? std::string_view() : id;
}

std::string_view id_key(std::string_view id) {
  id = plain_id(id);
  if (!id.starts_with('0') || !is_number(id)) return id;
  return id.substr(std::min(id.find_first_not_of('0'), id.size() - 1));
}

std::string id_format(std::string_view id) {
  constexpr std::size_t longest_shown = 40;
  std::string format;
  for (const char c : id.substr(0, longest_shown)) {
    if (is_digit(c)) {
      format += '9';
    } else if (is_lower(c)) {
      format += 'a';
    } else {
      format += std::string_view(" #+-./:_").find(c) == std::string_view::npos ? 'A' : c;
    }
  }
  return format;
}

bool is_rounded_id(std::string_view id) {
  const std::size_t exponent = id.find("E+");
  return exponent != id.npos && exponent > 2 && (id[1] == '.' || id[1] == ',') &&
         is_number(id.substr(2, exponent - 2)) && is_number(id.substr(exponent + 2));
}

}  // namespace clotscan
