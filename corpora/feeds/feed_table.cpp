#include "corpora/feeds/feed_table.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <unordered_map>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/feed_input.h"
#include "corpora/feeds/incomplete.h"
#include "corpora/feeds/report_text.h"
#include "corpora/table/header.h"

namespace clotscan {
namespace {

using Row = std::vector<std::string_view>;
using FeedColumn = std::pair<std::string_view, std::string FeedRecord::*>;

constexpr auto report_columns = std::to_array<FeedColumn>({
    {"report_id", &FeedRecord::id},
    {"patient_id", &FeedRecord::patient_id},
    {"encounter_id", &FeedRecord::encounter_id},
    {"time", &FeedRecord::time},
    {"modality", &FeedRecord::modality},
    {"text", &FeedRecord::text},
    {"examination", &FeedRecord::name},
    {"accession", &FeedRecord::accession},
    {"placer_order", &FeedRecord::placer_order},
    {"mrn", &FeedRecord::mrn},
    {"account", &FeedRecord::account},
});

constexpr auto result_columns = std::to_array<FeedColumn>({
    {"order_id", &FeedRecord::id},
    {"result_key", &FeedRecord::test},
    {"patient_id", &FeedRecord::patient_id},
    {"encounter_id", &FeedRecord::encounter_id},
    {"time", &FeedRecord::time},
    {"recorded", &FeedRecord::recorded},
    {"name", &FeedRecord::name},
    {"loinc", &FeedRecord::loinc},
    {"value", &FeedRecord::value},
    {"unit", &FeedRecord::unit},
    {"flag", &FeedRecord::flag},
    {"reference_range", &FeedRecord::range},
    {"mrn", &FeedRecord::mrn},
    {"account", &FeedRecord::account},
});

// A withdrawal that names no patient is for whoever has the order.
std::string_view owner(std::string_view test, std::string_view patient,
                       std::string_view encounter) {
  return patient.empty() && !test.empty() ? encounter : patient;
}

// After those come a column of the table's own, and the three of the sending.
class FeedTable : public RowSource {
 public:
  [[nodiscard]] std::string place() const override { return input.place(); }
  [[nodiscard]] Progress progress() const override { return input.progress(); }

 protected:
  FeedTable(FeedInput&& feed, std::span<const FeedColumn> fields, std::string_view own)
      : input(std::move(feed)), fields_(fields) {
    name = input.name();
    is_feed = true;
    for (const auto& [column, member] : fields) columns.emplace_back(column);
    columns.insert(columns.end(), {std::string(own), "status", "changed_utc", "sent_utc"});
  }

  void set_row(const FeedRecord& record, std::string_view own, Row& row) const {
    row.clear();
    for (const auto& [column, member] : fields_) row.emplace_back(record.*member);
    const auto& [stage, issued, sent] = record.sending;
    row.insert(row.end(), {own, clotscan::name(stage), issued, sent});
  }

  FeedInput input;

 private:
  std::span<const FeedColumn> fields_;
};

class ReportTable final : public FeedTable {
 public:
  explicit ReportTable(FeedInput&& feed) : FeedTable(std::move(feed), report_columns, "part") {
    input.start(FeedPart::reports);
  }

  void rewind() override {
    input.start(FeedPart::reports);
    rows_ = 0;
  }

  bool next(Row& row) override {
    FeedRecord* report = input.next();
    if (report == nullptr) {
      notes = input.notes();
      return false;
    }
    ++rows_;
    if (!report->links.empty() && findings_.empty()) report = find_findings();
    if (!report->links.empty()) add_findings(*report);
    // The time of a later sending would move the examination that an earlier one has dated.
    if (report->time.empty() && report->sending.stage <= Stage::final && !report->is_addendum) {
      report->time = report->recorded;
    }
    set_row(*report, report->is_addendum ? "addendum" : "", row);
    return true;
  }

 private:
  // A bulk export has them on other lines, or in another file. Returns the report at hand again.
  FeedRecord* find_findings() {
    input.start(FeedPart::reports);
    while (const FeedRecord* report = input.next()) {
      for (const std::string& id : report->links) findings_.try_emplace(id);
    }
    input.start(FeedPart::findings);
    while (FeedRecord* finding = input.next()) {
      const auto found = findings_.find(finding->id);
      if (found == findings_.end() || finding->id.empty()) continue;
      if (!found->second || finding->sending.replaces(found->second->sending)) {
        found->second = Finding{finding->sending, finding->patient_id, std::move(finding->text)};
      }
    }
    input.start(FeedPart::reports);
    FeedRecord* report = nullptr;
    for (std::size_t row = 0; row < rows_; ++row) report = input.next();
    if (report == nullptr) refuse_changed_feed(name);
    return report;
  }

  void add_findings(FeedRecord& report) {
    std::string text;
    bool lacks_some = false;
    for (const std::string& id : report.links) {
      const auto& finding = findings_[id];
      const bool is_there = finding && may_be_one_patient(finding->patient_id, report.patient_id);
      if (is_there && !finding->text.empty()) text.append(finding->text) += "\n\n";
      lacks_some = lacks_some || !is_there;
    }
    // The results may say all that a linked form does, as where they are in the report's Bundle.
    if (!lacks_some && report.text == incomplete_line(attachment_cause)) {
      ReportText whole;
      whole.add("", text);
      whole.add_unread();
      return whole.finish(report);
    }
    if (lacks_some) input.count("reports that name results which are not in this input");
    if (lacks_some && report.needs_links) {
      text.insert(0, incomplete_line("its results were not sent with it") + "\n\n");
    }
    // That line stays at the top.
    const bool is_incomplete = report.text.starts_with(incomplete_mark);
    report.text = is_incomplete ? report.text + "\n\n" + text : text + report.text;
    report.text.erase(report.text.find_last_not_of('\n') + 1);
  }

  struct Finding {
    Sending sending;
    std::string patient_id;
    std::string text;
  };

  std::size_t rows_ = 0;
  std::unordered_map<std::string, std::optional<Finding>> findings_;
};

class ResultTable final : public FeedTable {
 public:
  explicit ResultTable(FeedInput&& feed) : FeedTable(std::move(feed), result_columns, "error") {}

  void rewind() override {
    input.start(FeedPart::results);
    rows_ = 0;
  }

  bool next(Row& row) override {
    if (!std::exchange(is_surveyed_, true)) survey();
    while (rows_ < stands_.size()) {
      FeedRecord* result = input.next();
      if (result == nullptr) refuse_changed_feed(name);
      if (!stands_[rows_++] || (!result->test.empty() && is_cancelled(*result))) continue;
      // In a table an empty flag means normal.
      if (result->flag.empty()) result->flag = "none given";
      if (const auto to = result->range.find(" to "); to != std::string::npos) {
        result->range.replace(to, 4, "-");
      }
      set_row(*result, result->sending.stage == Stage::withdrawn ? "1" : "", row);
      return true;
    }
    return false;
  }

 private:
  struct Latest {
    Sending sending;
    std::size_t row;
  };

  static std::string key_of(const FeedRecord& result, std::string_view patient) {
    return fmt::format("{}\n{}", result.id, patient);
  }

  void survey() {
    std::unordered_map<std::string, Latest> latest;
    input.start(FeedPart::results);
    while (FeedRecord* result = input.next()) {
      const std::size_t row = stands_.size();
      stands_.push_back(!result->id.empty() || !result->test.empty());
      if (!stands_.back()) continue;
      const std::string order =
          key_of(*result, owner(result->test, result->patient_id, result->encounter_id));
      const auto [known, is_new] =
          latest.try_emplace(order + '\n' + result->test, result->sending, row);
      if (!is_new) {
        const bool replaces = result->sending.replaces(known->second.sending);
        stands_[replaces ? known->second.row : row] = false;
        if (replaces) known->second = {result->sending, row};
      }
      if (result->test.empty()) cancelled_[order] = known->second.sending;
    }
    notes = input.notes();
    if (const auto replaced = std::ranges::count(stands_, false); replaced > 0) {
      notes.push_back(fmt::format("{}: results that another sending replaces: {}", name, replaced));
    }
    rewind();
  }

  [[nodiscard]] bool is_cancelled(const FeedRecord& result) const {
    if (cancelled_.empty()) return false;
    return std::ranges::any_of(
        std::array{result.patient_id, std::string()}, [&](const auto& patient) {
          const auto found = cancelled_.find(key_of(result, patient));
          return found != cancelled_.end() && !result.sending.replaces(found->second);
        });
  }

  bool is_surveyed_ = false;
  std::vector<bool> stands_;                            // Of each row.
  std::unordered_map<std::string, Sending> cancelled_;  // Whole orders.
  std::size_t rows_ = 0;
};

std::unique_ptr<RowSource> open_table(FeedInput feed, const TableOptions& options) {
  const SoughtNames sought(options);
  const auto is_needed = [&](std::string_view column) {
    const auto rank = sought.rank(column);
    return rank && sought.is_needed(*rank);
  };
  if (is_needed("value") && !is_needed("text"))
    return std::make_unique<ResultTable>(std::move(feed));
  if (is_needed("status") && !sought.rank("text")) feed.skip_texts();
  return std::make_unique<ReportTable>(std::move(feed));
}

}  // namespace

std::unique_ptr<RowSource> open_feed(const std::string& path, TextStream text,
                                     const TableOptions& options) {
  return open_table(FeedInput(path, std::move(text), options), options);
}

std::unique_ptr<RowSource> open_feed_folder(const std::string& path,
                                            std::span<const std::string> files,
                                            const TableOptions& options) {
  std::vector<std::string> paths;
  for (const std::string& file : files) {
    const std::filesystem::path full = std::filesystem::path(path) / file;
    if (std::error_code error; is_regular_file(full, error)) paths.push_back(full);
  }
  const auto is_feed = [&](const std::string& file) {
    return is_feed_file(file, options.encoding);
  };
  const auto has_own_name = [&](const std::string& file) {
    const std::string small = lowered(std::filesystem::path(file).filename());
    return (small.find(".hl7") != small.npos || small.find(".ndjson") != small.npos) &&
           is_feed(file);
  };
  // Beside reports as text, a stray file of JSON does not make it a feed.
  const auto text = std::ranges::find_if(paths, is_text_file_name);
  const bool holds_feeds = text == paths.end() ? std::ranges::any_of(paths, is_feed)
                                               : is_hl7(ByteStream(*text).head()) ||
                                                     std::ranges::any_of(paths, has_own_name);
  return holds_feeds ? open_table(FeedInput(path, std::move(paths), options), options) : nullptr;
}

void refuse_changed_feed(std::string_view name) {
  throw InputError("{} changed while it was read; wait until it is whole, or read a copy", name);
}

Sending sending_in(std::span<const std::string_view> row) {
  const auto cells = row.last(3);
  return {static_cast<Stage>(std::ranges::find(stage_names, cells[0]) - stage_names.begin()),
          std::string(cells[1]), std::string(cells[2])};
}

std::string_view examination_in(std::span<const std::string_view> row) {
  return row[std::ranges::find(report_columns, &FeedRecord::name, &FeedColumn::second) -
             report_columns.begin()];
}

bool is_addendum(std::span<const std::string_view> row) {
  return !row[report_columns.size()].empty();
}

ResultKey result_key(std::span<const std::string_view> row) {
  return {std::string(row[0]), std::string(row[1]), std::string(owner(row[1], row[2], row[3]))};
}

}  // namespace clotscan
