// Tells the header of a table from the title rows above it.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpora/table/table_reader.h"

namespace clotscan {

inline constexpr std::size_t max_title_rows = 50;

// The column names of TableOptions, ready for look-up.
class SoughtNames {
 public:
  explicit SoughtNames(const TableOptions& options);

  // The name's position among the needed and then the wanted names.
  [[nodiscard]] std::optional<std::size_t> rank(std::string_view name) const;
  [[nodiscard]] bool is_needed(std::size_t rank) const { return rank < needed_; }

 private:
  std::unordered_map<std::string, std::size_t> ranks_;
  std::size_t needed_;
};

// How much a row looks like the header. The members are in order of weight.
struct HeaderFit {
  std::size_t matches = 0;  // Different sought names.
  bool several_columns = false;
  std::ptrdiff_t preference = 0;  // Higher for a name earlier among the sought.
  std::size_t width = 0;          // Cells that are not blank.
  bool has_needed = false;

  auto operator<=>(const HeaderFit&) const = default;
};

// Is shown the first rows of a table in turn. Without a sought name, the first row is the header.
class HeaderSearch {
 public:
  explicit HeaderSearch(const SoughtNames& sought) : sought_(sought) {}

  // True if this row is the best so far.
  bool offer(std::span<const std::string_view> cells);
  [[nodiscard]] const HeaderFit& best() const { return best_; }
  // Rows above the best one that are not blank.
  [[nodiscard]] std::size_t title_rows() const { return title_rows_; }

 private:
  const SoughtNames& sought_;
  HeaderFit best_;
  std::size_t rows_ = 0;
  std::size_t title_rows_ = 0;
  std::size_t widest_ = 0;
};

// The header's cells without surrounding spaces, up to the last one that has a name.
std::vector<std::string> column_names(std::span<const std::string_view> cells);

// Tells the user that rows above this one were passed over.
std::string title_note(std::string_view file, std::size_t header_row);

}  // namespace clotscan
