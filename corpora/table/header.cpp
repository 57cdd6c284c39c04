#include "corpora/table/header.h"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>

#include "corpora/table/cell_text.h"

namespace clotscan {

std::string column_key(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::string key;
  folding->normalize(icu::UnicodeString::fromUTF8(name), status).toUTF8String(key);
  // Other signs tell columns apart (NEUT% and NEUT#), and so does a leading underscore (_id and
  // id).
  const bool underscored = key.starts_with('_');
  std::erase_if(
      key, [](char c) { return std::string_view(" \t\r\n_-.").find(c) != std::string_view::npos; });
  return underscored ? '_' + key : key;
}

SoughtNames::SoughtNames(const TableOptions& options) : needed_(options.needed.size()) {
  std::size_t rank = 0;
  for (const auto* names : {&options.needed, &options.wanted}) {
    for (const std::string& name : *names) ranks_.emplace(column_key(name), rank++);
  }
}

std::optional<std::size_t> SoughtNames::rank(std::string_view name) const {
  // Spares whole reports the folding.
  constexpr std::size_t longest_name = 512;
  if (name.size() > longest_name) return std::nullopt;
  const auto found = ranks_.find(column_key(name));
  return found == ranks_.end() ? std::nullopt : std::optional(found->second);
}

bool HeaderSearch::offer(std::span<const std::string_view> cells) {
  HeaderFit fit;
  std::set<std::size_t> ranks;
  for (const std::string_view cell : cells) {
    if (trim(cell).empty()) continue;
    ++fit.width;
    if (const auto rank = sought_.rank(cell)) ranks.insert(*rank);
  }
  if (fit.width == 0) return false;
  fit.matches = ranks.size();
  fit.several_columns = fit.width > 1;
  if (!ranks.empty()) {
    fit.preference = -static_cast<std::ptrdiff_t>(*ranks.begin());
    fit.has_needed = sought_.is_needed(*ranks.begin());
  }

  // A cell of data may say "note" or "report". Under a row as wide, one such word makes no header.
  const bool credible =
      fit.matches > (fit.width > widest_ ? 0 : std::max<std::size_t>(best_.matches, 1));
  const bool better = rows_ == 0 || (credible && fit > best_);
  if (better) {
    best_ = fit;
    title_rows_ = rows_;
  }
  ++rows_;
  widest_ = std::max(widest_, fit.width);
  return better;
}

std::vector<std::string> column_names(std::span<const std::string_view> cells) {
  std::vector<std::string> names;
  for (const std::string_view cell : cells) names.emplace_back(trim(cell));
  while (!names.empty() && names.back().empty()) names.pop_back();
  return names;
}

std::string title_note(std::string_view file, std::size_t header_row) {
  return fmt::format("{}: took row {} as the header, and what is above it as a title", file,
                     header_row);
}

}  // namespace clotscan
