#include "models/risk/reading/patients.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "corpora/clinical/identifier.h"
#include "models/risk/reading/column_kinds.h"

namespace clotscan::risk {
namespace {

// Numbers the different keys in order of appearance. An empty key is like no other.
template <typename Key>
std::vector<std::uint32_t> number_by(std::size_t rows, Key key_of) {
  std::unordered_map<std::string, std::uint32_t> numbers;
  std::vector<std::uint32_t> result;
  std::uint32_t next = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string key = key_of(row);
    result.push_back(key.empty() ? next : numbers.try_emplace(key, next).first->second);
    if (result.back() == next) ++next;
  }
  return result;
}

Patients told_by(const TextTable& table, const TextColumn* column) {
  return {column, number_by(table.rows(), [&](std::size_t row) {
            const std::string_view id = column != nullptr ? (*column)[row] : "";
            return is_blank(id) ? std::string() : folded(id_key(id));
          })};
}

std::size_t count_of(const Patients& patients) {
  return patients.numbers.empty() ? 0 : std::ranges::max(patients.numbers) + std::size_t{1};
}

// A few repeats are slips, and an ID that very many rows share is a ward's or a doctor's.
bool repeat_as_patients_do(const Patients& patients) {
  constexpr std::size_t fewest_repeats = 5;
  constexpr std::size_t most_rows_each = 10;
  const std::size_t count = count_of(patients);
  const std::size_t rows = patients.numbers.size();
  if (column_key(patients.column->name) == "id") return count < rows;
  return count + fewest_repeats <= rows && count > most_levels && count * most_rows_each >= rows;
}

// Of several, that with the fewest patients links the most rows.
Patients coarsest(std::vector<Patients> all) {
  return std::move(*std::ranges::min_element(all, {}, [](const Patients& patients) {
    return std::pair(count_of(patients), std::string_view(patients.column->name));
  }));
}

}  // namespace

Patients find_patients(const TextTable& table, const std::string& name) {
  if (!name.empty()) return told_by(table, &table.require(name, "--id"));
  std::vector<Patients> named;
  std::vector<Patients> likely;
  for (const TextColumn& column : table.columns) {
    if (!holds_ids(column)) continue;
    Patients patients = told_by(table, &column);
    if (names_a_patient(column.name)) {
      named.push_back(std::move(patients));
    } else if (repeat_as_patients_do(patients)) {
      likely.push_back(std::move(patients));
    }
  }
  if (!named.empty()) return coarsest(std::move(named));
  if (likely.empty()) {
    Patients apart = told_by(table, nullptr);
    apart.note =
        "No patient column: each row counts as a patient. If some have several rows, name it "
        "with --id, or the scores will be too high.";
    return apart;
  }
  Patients guessed = coarsest(std::move(likely));
  guessed.note = fmt::format(
      "Rows with the same {} count as one patient. If another column tells the patients apart, "
      "name it with --id.",
      guessed.column->name);
  return guessed;
}

std::vector<std::uint32_t> link_copies(const FeatureTable& table) {
  constexpr std::ptrdiff_t telling_numbers = 8;
  const bool can_tell = std::ranges::count(table.features, FeatureKind::number,
                                           &FeatureInfo::kind) >= telling_numbers;
  return number_by(table.values.rows(), [&](std::size_t row) {
    const auto bytes = std::as_bytes(table.values.row(row).values);
    return std::string(reinterpret_cast<const char*>(bytes.data()), can_tell ? bytes.size() : 0);
  });
}

}  // namespace clotscan::risk
