#include "corpora/report_reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "corpora/error.h"
#include "corpora/feeds/current_reports.h"
#include "corpora/feeds/feed_table.h"
#include "corpora/report_rows.h"

namespace clotscan {
namespace {

// Enough that threads seldom meet at a lock, and few enough to stay in a core's cache.
constexpr std::size_t batch_reports = 256;
constexpr std::size_t batch_bytes = 4 << 20;
// Otherwise every slot of a batch would in time keep the memory of the longest report.
constexpr std::size_t kept_text_bytes = 32 << 10;

}  // namespace

struct ReportReader::State {
  struct Input {
    std::string path;
    std::unique_ptr<ReportRows> rows;  // Null while it waits its turn, and afterwards.
    std::size_t feed_rows = 0;         // That the survey found, and that are still to be read.
  };

  [[nodiscard]] std::string id_prefix(const Input& input) const {
    return inputs.size() > 1 ? input.path + ':' : "";
  }

  void open(Input& input) const {
    input.rows = std::make_unique<ReportRows>(input.path, options, id_prefix(input));
  }

  void survey(Input& input, bool reopens) {
    has_feed = true;
    // With another column for the text, a feed spares itself most of the work.
    std::optional<ReportRows> without_texts;
    if (reopens) {
      ReportOptions brief = options;
      brief.columns.text = {"status"};
      without_texts.emplace(input.path, brief, id_prefix(input));
    }
    ReportRows& rows = without_texts ? *without_texts : *input.rows;
    for (Report report; rows.next(report); ++input.feed_rows) sent.survey(report);
    if (reopens) std::ranges::copy(rows.table().notes(), std::back_inserter(notes));
    input.rows->rewind();
  }

  void describe(const ReportRows& rows) {
    const TableReader& table = rows.table();
    const ReportLayout& layout = rows.layout();
    for (const auto& field : layout.fields) {
      if (std::ranges::find(fields, field.member) == fields.end()) fields.push_back(field.member);
    }
    notes.insert(notes.end(), table.notes().begin(), table.notes().end());
    if (layout.text.size() > 1 && options.columns.text.empty()) {
      const auto name_of = [&](const auto& part) { return table.columns()[part.column]; };
      notes.push_back(
          fmt::format("{}: joined the columns [{}] as the text; --text-column names others",
                      table.name(), fmt::join(layout.text | std::views::transform(name_of), ", ")));
    }
    const auto size = table.progress().bytes_total;
    finished.bytes_total =
        size && finished.bytes_total ? std::optional(*finished.bytes_total + *size) : std::nullopt;
  }

  // What was added to the file since the survey is left for the next run.
  bool next_in_feed(Input& input, Report& report, ReportHistory& history) {
    while (input.feed_rows > 0) {
      --input.feed_rows;
      if (!input.rows->next(report)) refuse_changed_feed(input.rows->table().name());
      if (!sent.take(report, input.rows->table().row(), history)) continue;
      // The row's own cell holds only one sending.
      const ReportLayout& layout = input.rows->layout();
      for (std::size_t at = 0; at < layout.kept.size(); ++at) {
        if (layout.kept[at] == layout.text.front().column) report.kept[at] = report.text;
      }
      if (options.with_status || history.stage() != Stage::withdrawn) return true;
    }
    return false;
  }

  bool next(Report& report, ReportHistory& history) {
    for (; current < inputs.size(); ++current) {
      Input& input = inputs[current];
      if (!input.rows) open(input);
      if (has_feed) history = {};
      if (input.rows->table().is_feed() ? next_in_feed(input, report, history)
                                        : input.rows->next(report)) {
        if (has_feed && options.with_status)
          report.kept.emplace_back(history.empty() ? "" : name(history.stage()));
        return true;
      }
      finished.bytes_done += input.rows->table().progress().bytes_done;
      input.rows.reset();
    }
    return false;
  }

  ReportOptions options;
  std::vector<Input> inputs;
  std::size_t current = 0;
  bool has_feed = false;
  CurrentReports sent;
  std::vector<ReportHistory> unused_histories;
  std::vector<std::string Report::*> fields{&Report::text};
  std::vector<std::string> notes;
  Progress finished{.bytes_total = 0};  // The inputs before the current one, out of all.
};

ReportReader::ReportReader(std::vector<std::string> inputs, ReportOptions options)
    : state_(new State{.options = std::move(options)}) {
  std::set<std::string> seen;
  for (std::string& path : inputs) {
    if (!seen.insert(path).second)
      throw UsageError("{} is given twice; name each input once", path);
    state_->inputs.push_back({.path = std::move(path)});
  }
  for (State::Input& input : state_->inputs) {
    state_->open(input);
    // A shell pattern can give more files than may be open at once. A pipe cannot be opened again.
    const bool reopens = input.path != "-" && std::filesystem::is_regular_file(input.path);
    if (input.rows->table().is_feed()) state_->survey(input, reopens);
    state_->describe(*input.rows);
    if (reopens && &input != state_->inputs.data()) input.rows.reset();
  }
  CurrentReports& sent = state_->sent;
  sent.end_survey();
  if (sent.rows() > sent.reports()) {
    state_->notes.push_back(
        fmt::format("a report that was sent several times is taken once, as it stands at the end; "
                    "other sendings: {}",
                    sent.rows() - sent.reports()));
  }
}

ReportReader::~ReportReader() = default;

bool ReportReader::has(std::string Report::* field) const {
  return std::ranges::find(state_->fields, field) != state_->fields.end();
}

bool ReportReader::has_feed() const { return state_->has_feed; }

bool ReportReader::read(std::vector<Report>& batch) {
  return read(batch, state_->unused_histories);
}

bool ReportReader::read(std::vector<Report>& batch, std::vector<ReportHistory>& histories) {
  batch.resize(batch_reports);
  histories.resize(batch_reports);
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < batch.size() && bytes < batch_bytes; ++count) {
    Report& report = batch[count];
    if (report.text.capacity() > kept_text_bytes) std::string().swap(report.text);
    if (!state_->next(report, histories[count])) break;
    bytes += report.text.size();
  }
  batch.resize(count);
  histories.resize(count);
  return count > 0;
}

std::vector<Report> ReportReader::read_all() {
  std::vector<Report> all;
  ReportHistory history;
  for (Report report; state_->next(report, history);) all.push_back(report);
  return all;
}

Progress ReportReader::progress() const {
  Progress progress = state_->finished;
  if (state_->current < state_->inputs.size()) {
    progress.bytes_done += state_->inputs[state_->current].rows->table().progress().bytes_done;
  }
  return progress;
}

const std::vector<std::string>& ReportReader::notes() const { return state_->notes; }

}  // namespace clotscan
