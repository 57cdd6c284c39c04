#include "tools/surveillance/rates_json.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "corpora/table/row_batch.h"

namespace clotscan::surveillance {
namespace {

struct Row {
  std::string name;
  Counts counts;
  bool hides_admissions = false;
  bool hides_episodes = false;
  bool hides_codes = false;
};

using Rows = std::vector<Row>;

std::string estimate_json(const metrics::Score& score) {
  if (!score) return "null";
  return fmt::format(R"({{"value":{},"low":{},"high":{}}})", score->value, score->low, score->high);
}

// `rows` add up to a total that is shown.
void hide(std::span<Row> rows, std::uint64_t smallest) {
  for (const auto& [count, hides] : {std::pair(&Counts::admissions, &Row::hides_admissions),
                                     std::pair(&Counts::episodes, &Row::hides_episodes),
                                     std::pair(&Counts::by_codes, &Row::hides_codes)}) {
    std::vector<std::uint64_t> counts;
    for (const Row& row : rows) counts.push_back(row.counts.*count);
    const std::vector<bool> hidden = cells_to_hide(counts, smallest);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].*hides = hidden[i];
  }
}

// Without its braces.
std::string row_json(const Row& row, bool with_capture) {
  const Counts& counts = row.counts;
  const auto count = [](std::uint64_t value, bool hidden) {
    return hidden ? "null" : std::to_string(value);
  };
  const auto rate = [&](const metrics::Score& score, bool hidden) {
    return estimate_json(hidden || row.hides_admissions ? std::nullopt : score);
  };
  return fmt::format(
      R"("name":{},"admissions":{},"episodes":{},"rate":{},"by_codes":{},"codes_rate":{},)"
      R"("codes":"{}","capture":{})",
      json_string(row.name), count(counts.admissions, row.hides_admissions),
      count(counts.episodes, row.hides_episodes), rate(counts.rate(), row.hides_episodes),
      count(counts.by_codes, row.hides_codes), rate(counts.codes_rate(), row.hides_codes),
      name(counts.code_cover()),
      with_capture && !row.hides_episodes ? capture_json(counts.capture) : "null");
}

std::string rows_json(const Rows& rows, std::uint64_t smallest) {
  std::vector<std::string> objects;
  for (const Row& row : rows) objects.push_back("{" + row_json(row, smallest <= 1) + "}");
  return fmt::format("[{}]", fmt::join(objects, ","));
}

std::string breakdown_json(const auto& groups, const auto& name_of, std::uint64_t smallest) {
  Rows rows;
  for (const auto& [key, counts] : groups) rows.push_back({std::string(name_of(key)), counts});
  hide(rows, smallest);
  return rows_json(rows, smallest);
}

// The members `months` and `centre`.
std::string months_json(const Rates& rates, std::uint64_t smallest) {
  Rows rows;
  for (const MonthlyRate& one : rates.months) rows.push_back({month_text(one.month), one.counts});
  hide(rows, smallest);
  std::vector<std::string> objects;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const MonthlyRate& one = rates.months[i];
    const std::string limits = one.limits && !rows[i].hides_admissions
                                   ? fmt::format("[{},{}]", one.limits->low, one.limits->high)
                                   : "null";
    objects.push_back(fmt::format(R"({{{},"coverage":"{}","limits":{},"signal":"{}"}})",
                                  row_json(rows[i], smallest <= 1), name(one.coverage), limits,
                                  name(rows[i].hides_episodes ? Signal::none : one.signal)));
  }
  // In full, the centre would tell the sum of the complete months, and so that of the others.
  const int digits = std::ranges::any_of(rows, &Row::hides_episodes) ? 2 : 17;
  return fmt::format(R"("months":[{}],"centre":{})", fmt::join(objects, ","),
                     rates.centre ? fmt::format("{:.{}g}", *rates.centre, digits) : "null");
}

// The members `origins` and `acquired`.
std::string origins_json(const Rates& rates, std::uint64_t smallest) {
  Rows rows;
  Row acquired{"acquired", rates.acquired};
  // Those that are selected add up to the total, and the others to nothing that is shown.
  for (const bool selected : {true, false}) {
    Rows group;
    for (const auto& [origin, counts] : rates.origins) {
      if (rates.selection.origins.value().has(origin) != selected) continue;
      group.push_back({std::string(name(origin)), counts});
    }
    hide(group, smallest);
    rows.insert(rows.end(), group.begin(), group.end());
  }
  for (const Row& row : rows) {
    if (row.name != name(Origin::hospital_onset) && row.name != name(Origin::hospital_associated)) {
      continue;
    }
    acquired.hides_admissions |= row.hides_admissions;
    acquired.hides_episodes |= row.hides_episodes;
    acquired.hides_codes |= row.hides_codes;
  }
  return fmt::format(R"("origins":{},"acquired":{{{}}})", rows_json(rows, smallest),
                     row_json(acquired, smallest <= 1));
}

std::string selection_json(const Selection& selection) {
  return fmt::format(R"({{"from":"{}","to":"{}","origin":"{}"{}{}}})",
                     month_text(selection.from.value()), month_text(selection.to.value()),
                     selection.origins.value().name(),
                     selection.label ? R"(,"class":)" + json_string(name(*selection.label)) : "",
                     selection.ward ? R"(,"ward":)" + json_string(ward_text(*selection.ward)) : "");
}

}  // namespace

std::string capture_json(metrics::Proportion capture) {
  return fmt::format(R"({{"coded":{},"of":{},"share":{}}})", capture.hits, capture.trials,
                     estimate_json(metrics::wilson(capture)));
}

std::vector<bool> cells_to_hide(std::span<const std::uint64_t> counts, std::uint64_t smallest) {
  std::vector<std::size_t> rising(counts.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::ranges::stable_sort(rising, {}, [&](std::size_t place) { return counts[place]; });
  std::vector<bool> hidden(counts.size());
  std::uint64_t sum = 0;
  bool all_ones = true;  // Then the sum tells each of them.
  for (const std::size_t place : rising) {
    if (counts[place] == 0) continue;
    if (counts[place] >= smallest && (sum == 0 || (sum >= smallest && !all_ones))) break;
    hidden[place] = true;
    sum += counts[place];
    all_ones = counts[place] == 1;
  }
  return hidden;
}

std::string rates_json(const Rates& rates, const EpisodeSettings& settings,
                       std::uint64_t smallest_cell) {
  Row total{"total", rates.total};
  hide({&total, 1}, smallest_cell);
  std::vector<std::string> codings;
  for (const auto& [coding, count] : rates.codings) {
    if (!total.hides_episodes) codings.push_back(fmt::format(R"("{}":{})", name(coding), count));
  }
  const bool hides_left_out = cells_to_hide({&rates.left_out, 1}, smallest_cell)[0];
  return fmt::format(
      R"({{"selection":{},"total":{{{}}},{},"classes":{},"wards":{},{},"codings":{{{}}},)"
      R"("left_out":{},"onset_hours":{},"discharge_days":{},"episode_days":{},)"
      R"("count_chronic":{},"count_superficial":{}}})",
      selection_json(rates.selection), row_json(total, true), months_json(rates, smallest_cell),
      breakdown_json(
          rates.classes, [](Label label) { return name(label); }, smallest_cell),
      breakdown_json(rates.wards, ward_text, smallest_cell), origins_json(rates, smallest_cell),
      fmt::join(codings, ","), hides_left_out ? "null" : std::to_string(rates.left_out),
      settings.onset_hours, settings.discharge_days, settings.episode_days, settings.count_chronic,
      settings.count_superficial);
}

}  // namespace clotscan::surveillance
