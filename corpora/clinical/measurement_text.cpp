#include "corpora/clinical/measurement_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "corpora/embedded_file.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan {

std::span<const EmbeddedFile> clinical_rule_files();

namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

// Digits with at most one point, as nearly every value is; otherwise -1. Both numbers of the
// division are exact, so the result is that of from_chars.
double plain_decimal(std::string_view text, char& decimal_sign) {
  static constexpr std::array<double, 9> tens{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
  if (text.empty() || text.size() > tens.size() || text == ".") return -1;
  std::uint32_t digits = 0;
  std::size_t point = text.npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] >= '0' && text[at] <= '9') {
      digits = (digits * 10) + (text[at] - '0');
    } else if (text[at] != '.' || std::exchange(point, at) != text.npos) {
      return -1;
    }
  }
  if (point == text.npos) return digits;
  if (decimal_sign == '\0') decimal_sign = '.';
  return digits / tens[text.size() - point - 1];
}

}  // namespace

std::optional<double> MeasuredNumbers::read(std::string_view text) {
  if (const double plain = plain_decimal(text, decimal_sign_); plain >= 0) return plain;
  for (const std::string_view sign : {"<", ">", "=", "≤", "≥", "+"}) {
    if (text.starts_with(sign)) text = trim(text.substr(sign.size()));
  }
  const std::string joined = without_thousands_spaces(text);
  const auto number =
      joined.find(',') == joined.npos ? parse_number<double>(joined) : read_with_comma(joined);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<double> MeasuredNumbers::read_with_comma(std::string_view text) {
  const std::size_t comma = text.rfind(',');
  const std::size_t point = text.rfind('.');
  const bool may_group = text.size() - comma == 4 && comma > 0 && !text.starts_with("0,");
  char sign = ',';
  if ((point != text.npos && point > comma) || (text.find(',') != comma && may_group)) {
    sign = '.';
  } else if (point == text.npos && may_group) {
    sign = decimal_sign_;
  }
  std::string plain(text);
  std::erase(plain, sign == ',' ? '.' : ',');
  std::ranges::replace(plain, ',', '.');
  const auto number = parse_number<double>(plain);
  if (number && sign == '\0') {
    throw InputError(
        "the comma may be a decimal sign or may mark thousands; write the numbers with a decimal "
        "point, and without marks for thousands");
  }
  if (number) decimal_sign_ = sign;
  return number;
}

std::string without_thousands_spaces(std::string_view text) {
  std::string joined(text);
  for (const std::string_view space : {" ", "\u00a0", "\u202f"}) {
    for (std::size_t at = 0; (at = joined.find(space, at + 1)) != joined.npos;) {
      const std::size_t group = at + space.size();
      const std::size_t end =
          std::min(joined.find_first_not_of("0123456789", group), joined.size());
      if (joined[at - 1] >= '0' && joined[at - 1] <= '9' && end - group == 3) {
        joined.erase(at, space.size());
      }
    }
  }
  return joined;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string unit_key(std::string_view unit) {
  // MIMIC has a question mark where the degree sign was lost.
  constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"°", ""},
      {"?", ""},
      {"degrees", ""},
      {"deg", ""},
      {"µ", "u"},
      {"μ", "u"},
      {"mcg", "ug"},
      {"*", "^"},
      {"10e", "10^"},
      {"x10", "10"},
      {"×10", "10"},
      {"³", "^3"},
      {"⁹", "^9"},
      {"²", "2"},
      {"units", "u"},
      {"unit", "u"},
      {"iu", "u"},
  });
  std::string key = lower_case(unit);
  std::erase_if(key,
                [](char c) { return std::string_view(" .[]{}()").find(c) != std::string::npos; });
  for (const auto& [written, plain] : spellings) {
    if (const auto at = key.find(written); at != key.npos) key.replace(at, written.size(), plain);
  }
  return key;
}

std::vector<std::string_view> RuleRecord::list(std::size_t field) const {
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(fields[field], ';')) {
    if (!trim(part).empty()) parts.push_back(trim(part));
  }
  return parts;
}

std::vector<RuleRecord> rule_records(std::string_view content, std::size_t fields,
                                     std::string_view source) {
  std::vector<RuleRecord> records;
  std::size_t number = 0;
  for (const std::string_view line : split(content, '\n')) {
    ++number;
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (records.empty() || !line.starts_with(' ')) records.push_back({number, {""}});
    for (const char c : line) {
      if (c == '|') {
        records.back().fields.emplace_back();
      } else {
        records.back().fields.back() += c;
      }
    }
  }
  for (RuleRecord& record : records) {
    if (record.fields.size() != fields) {
      throw InputError("{}, line {}: {} fields where {} are needed; separate them with |", source,
                       record.line, record.fields.size(), fields);
    }
    for (std::string& field : record.fields) field = std::string(trim(field));
  }
  return records;
}

std::string_view built_in_rules(std::string_view file) {
  return std::ranges::find(clinical_rule_files(), file, &EmbeddedFile::name)->content;
}

}  // namespace clotscan
