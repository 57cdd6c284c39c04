#include "corpora/clinical/diagnosis.h"

#include <algorithm>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/clinical/spelling.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

constexpr std::size_t category_length = 3;
constexpr std::size_t longest_code = 8;

bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

// A spreadsheet makes 38.9 of 038.9, 45340.0 of 45340, and 453.39999999 of 453.40.
std::string numeric_code(std::string_view text) {
  const std::size_t dot = std::min(text.find('.'), text.size());
  std::string whole(text.substr(0, dot));
  std::string decimals(text.substr(std::min(dot + 1, text.size())));
  if (whole.empty() || whole.size() > 5 || !all_digits(whole) || !all_digits(decimals)) return {};
  // Some tables fill their empty columns with 0.
  if (whole.find_first_not_of('0') == whole.npos) return {};
  if (whole.size() > category_length) {
    return decimals.find_first_not_of('0') == decimals.npos ? whole : "";
  }
  if (decimals.size() > 2) {
    const std::string rounded = fmt::format("{:.2f}", parse_number<double>(text).value_or(0));
    decimals = rounded.substr(rounded.size() - 2);
  }
  return std::string(category_length - whole.size(), '0') + whole + decimals;
}

// Dots go, and so do the marks of national forms: I80.2+, I26.9†, I82.-.
std::string lettered_code(std::string_view text) {
  std::string code;
  for (const char c : text) {
    if (is_digit(c) || is_alphabetic(c)) code += is_digit(c) ? c : static_cast<char>(c & ~' ');
  }
  // Denmark writes DI269.
  if (code.size() > category_length && code[0] == 'D' && is_alphabetic(code[1])) code.erase(0, 1);
  const bool is_code = code.size() >= category_length && code.size() <= longest_code &&
                       is_alphabetic(code[0]) && is_digit(code[1]);
  return is_code ? code : "";
}

void add_code(std::string_view text, Edition edition, std::vector<Diagnosis>& diagnoses) {
  if (text.empty()) return;
  const bool numeric = is_digit(text[0]);
  std::string code = numeric ? numeric_code(text) : lettered_code(text);
  if (code.empty()) return;
  // Only ICD-9 starts with a digit, and its only letters are E and V.
  if (numeric) {
    edition = Edition::icd9cm;
  } else if (edition == Edition::icd9cm && code[0] != 'E' && code[0] != 'V') {
    edition = Edition::icd10cm;
  }
  diagnoses.push_back({std::move(code), edition});
}

// Whether a space between the two is a stray one: "I82. 432", "I82 432", "I 82.432", "453 40".
bool continues(std::string_view code, std::string_view word) {
  if (code.size() < category_length || code.ends_with('.') || word.starts_with('.')) return true;
  if (!is_digit(word[0])) return false;
  const bool is_category = code.size() == category_length;
  return is_digit(code[0]) ? is_category && word.size() < category_length
                           : is_category || word.size() < category_length;
}

// Among the words of a title, only these are surely codes: "DVT I82.432", "Hypertension (I10)".
bool stands_out(std::string_view word, bool in_brackets) {
  const bool has_dot = word.size() > category_length + 1 && word[category_length] == '.';
  return is_alphabetic(word[0]) && (has_dot || in_brackets);
}

// One or several codes. A word starts a title, which is passed over.
void add_codes(std::string_view text, Edition edition, std::vector<Diagnosis>& diagnoses) {
  constexpr std::string_view between = " \t,/:'\"[]()^+";
  std::string code;
  bool in_title = false;
  for (std::size_t at = text.find_first_not_of(between); at != text.npos;) {
    const std::size_t end = text.find_first_of(between, at);
    const std::string_view word = text.substr(at, end - at);
    const bool in_brackets = at > 0 && (text[at - 1] == '(' || text[at - 1] == '[');
    at = text.find_first_not_of(between, end);
    in_title = in_title || (word.size() > 1 && std::ranges::all_of(word, is_alphabetic));
    if (in_title) {
      add_code(std::exchange(code, {}), edition, diagnoses);
      if (stands_out(word, in_brackets)) add_code(word, edition, diagnoses);
      continue;
    }
    if (!continues(code, word)) add_code(std::exchange(code, {}), edition, diagnoses);
    code += word;
  }
  add_code(code, edition, diagnoses);
}

}  // namespace

std::optional<Edition> parse_edition(std::string_view text) {
  for (const Edition edition : {Edition::icd10cm, Edition::icd10, Edition::icd9cm}) {
    if (text == name(edition)) return edition;
  }
  return std::nullopt;
}

std::optional<Poa> parse_poa(std::string_view text) {
  // On claims, 1 means exempt; in other tables it means yes. So it settles nothing.
  constexpr auto spellings = std::to_array<std::pair<Poa, std::string_view>>({
      {Poa::yes, "y yes true t"},
      {Poa::no, "n no false f"},
      {Poa::undetermined, "u w unknown undetermined clinicallyundetermined"},
      {Poa::exempt, "e x z exempt exemptfrompoareporting"},
  });
  return text.empty() ? Poa::not_given : spelled<Poa>(text, spellings);
}

void parse_codes(std::string_view cell, Edition edition, std::vector<Diagnosis>& diagnoses) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string text(trim(cell));
  for (std::size_t at = 0; (at = text.find(no_break_space, at)) != text.npos;) {
    text.replace(at, no_break_space.size(), "  ");
  }
  // A decimal comma: 453,41.
  if (text.size() < 7 && text.find(',') == category_length) text[category_length] = '.';
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of(";|~\r\n"), rest.size());
    add_codes(rest.substr(0, end), edition, diagnoses);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

std::string dotted(std::string_view code, Edition edition) {
  const bool external_cause = edition == Edition::icd9cm && code.starts_with('E');
  const std::size_t dot = category_length + (external_cause ? 1 : 0);
  return code.size() > dot ? std::string(code).insert(dot, ".") : std::string(code);
}

}  // namespace clotscan
