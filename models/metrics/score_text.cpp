#include "models/metrics/score_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace clotscan::metrics {

std::string show(const Score& score) {
  if (!score) return "-";
  // Only a perfect score may be shown as 1.000.
  const auto cap = [](double value) { return value < 1 ? std::min(value, 0.999) : value; };
  return fmt::format("{:.3f} ({:.3f}{}{:.3f})", cap(score->value), cap(score->low),
                     score->low < 0 ? " to " : "-", cap(score->high));
}

std::string align(const std::vector<TextRow>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    text += fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text + '\n';
}

}  // namespace clotscan::metrics
