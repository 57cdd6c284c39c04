#include "tools/workspace/search.h"

#include <algorithm>
#include <limits>

#include "corpora/table/cell_text.h"
#include "tools/workspace/storage/key_set.h"
#include "tools/workspace/storage/report_rows.h"
#include "tools/workspace/storage/search_words.h"

namespace clotscan::workspace {
namespace {

using std::chrono::local_seconds;

struct Hit {
  std::int64_t rank;  // The lowest comes first.
  ReportKey key;

  auto operator<=>(const Hit&) const = default;
};

std::int64_t rank(std::optional<local_seconds> time) {
  return time ? -time->time_since_epoch().count() : std::numeric_limits<std::int64_t>::max();
}

std::int64_t start_of(std::chrono::year_month_day day) {
  if (!day.ok()) throw UsageError("there is no such day");
  return local_seconds(std::chrono::local_days(day)).time_since_epoch().count();
}

// What the other tables say of each report. Each is one pass over an index.
struct Marks {
  Marks(Database& database, Actor viewer, const Search& search, std::string_view words) {
    if (!words.empty()) {
      has_words.add_all(
          database.query("SELECT rowid FROM words WHERE words MATCH ?", {match_query(words)}));
    }
    for (const Label label : all_labels) {
      if (std::ranges::count(search.classes, label) == 0) continue;
      predicted.add_all(
          database.query("SELECT report FROM current_classifications WHERE label = ?", {label}));
    }
    if (search.needs_review) {
      doubted.add_all(
          database.query("SELECT report FROM current_classifications WHERE review_reason <> ''"));
    }
    if (viewer && (!search.classes.empty() || search.flagged || search.needs_review)) {
      for (const ReportKey key : blind_reports(database, *viewer)) hidden.add(key);
    }
  }

  KeySet has_words;
  KeySet predicted;
  KeySet doubted;
  KeySet hidden;
};

// It is run for every report, so it holds only what this search needs.
std::string pass_over_reports(const Search& search, bool has_words) {
  return fmt::format(
      "SELECT key, {}, time{}{} FROM current_reports WHERE ?1 IS NOT NULL AND ?3 IS NOT NULL{}{}",
      has_words ? "id = ?1 OR patient_id = ?1 OR encounter_id = ?1" : "TRUE",
      !search.classes.empty() || search.needs_review ? ", label" : "",
      search.statuses.empty() ? "" : ", status", search.flagged ? " AND flagged" : "",
      search.from || search.to ? " AND time BETWEEN ?2 AND ?3" : "");
}

// One pass, whatever is asked: the commonest word costs little more than the rarest.
std::vector<Hit> find_hits(Database& database, Actor viewer, const Search& search) {
  using Limits = std::numeric_limits<std::int64_t>;
  const Transaction moment(database, Access::read);
  const std::string_view words = trim(search.words);
  const Marks marks(database, viewer, search, words);
  Rows rows = database.query(pass_over_reports(search, !words.empty()),
                             {words, search.from ? start_of(*search.from) : Limits::min(),
                              search.to ? start_of(*search.to) + 86'399 : Limits::max()});
  std::vector<Hit> hits;
  ReportKey key{};
  for (bool is_named = false; rows.next(key, is_named);) {
    if (!(is_named || marks.has_words.has(key)) || marks.hidden.has(key)) continue;
    std::optional<local_seconds> time;
    rows.read(time);
    if (!search.classes.empty() || search.needs_review) {
      std::optional<Label> label;
      rows.read(label);
      const bool in_class =
          label ? std::ranges::count(search.classes, *label) > 0 : marks.predicted.has(key);
      if (!search.classes.empty() && !in_class) continue;
      if (search.needs_review && (label || !marks.doubted.has(key))) continue;
    }
    if (!search.statuses.empty()) {
      Status status{};
      rows.read(status);
      if (std::ranges::count(search.statuses, status) == 0) continue;
    }
    hits.push_back({rank(time), key});
  }
  return hits;
}

}  // namespace

Page<ReportSummary> search(Workspace& workspace, Actor viewer, const Search& search,
                           Paging paging) {
  check_paging(paging);
  check_text(search.words, longest_search, "the search");
  std::vector<Hit> hits = find_hits(workspace.database(), viewer, search);
  const auto at = [&](std::size_t place) {
    return hits.begin() + static_cast<std::ptrdiff_t>(std::min(place, hits.size()));
  };
  const auto end = at(paging.offset + paging.limit);
  std::ranges::partial_sort(hits, end);
  std::vector<ReportKey> keys;
  for (auto hit = at(paging.offset); hit != end; ++hit) keys.push_back(hit->key);
  return {.items = summarize(workspace, viewer, keys), .total = hits.size()};
}

}  // namespace clotscan::workspace
