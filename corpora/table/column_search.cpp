#include "corpora/table/column_search.h"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "corpora/error.h"

namespace clotscan {
namespace {

constexpr std::string_view no_column = "none";

}  // namespace

std::optional<std::size_t> SoughtColumn::find_in(const TableReader& table) const {
  if (choice == no_column) return std::nullopt;
  if (!choice.empty()) return find_named(table, choice, flag);
  for (const std::string& name : split_names(names)) {
    if (const auto column = table.find(name)) return column;
  }
  return std::nullopt;
}

std::size_t SoughtColumn::require_in(const TableReader& table, std::string_view what) const {
  if (const auto column = find_in(table)) return *column;
  throw InputError("{}: no {} column among {}; name it with {}", table.name(), what,
                   table.listed_columns(), flag);
}

void SoughtColumn::add_names(std::vector<std::string>& to) const {
  if (choice.empty()) {
    std::ranges::move(split_names(names), std::back_inserter(to));
  } else if (choice != no_column) {
    to.push_back(choice);
  }
}

std::vector<std::string> split_names(std::string_view names) {
  std::vector<std::string> split;
  for (const auto name : std::views::split(names, ' ')) {
    if (!name.empty()) split.emplace_back(name.begin(), name.end());
  }
  return split;
}

std::size_t find_named(const TableReader& table, std::string_view name, std::string_view flag) {
  if (const auto column = table.find(name)) return *column;
  throw InputError("{}: no column \"{}\" among {}; check {}", table.name(), name,
                   table.listed_columns(), flag);
}

}  // namespace clotscan
