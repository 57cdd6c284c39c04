#include "tools/workspace/importing/incoming.h"

#include "corpora/report_layout.h"
#include "corpora/splits.h"
#include "corpora/table/missing_value.h"
#include "models/evidence.h"
#include "tools/workspace/importing/stable_hash.h"
#include "tools/workspace/storage/search_words.h"

namespace clotscan::workspace {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{256} << 20;
constexpr std::uint32_t most_uses_of_id = 1000;

// A row number would give the reports of two files one ID, and a report of a re-sorted file two.
std::string id_from_content(const Report& report, const Details& details) {
  const std::string content =
      fmt::format("{}\n{}\n{}\n{}\n{}", models::fold_white_space(report.text), details.patient_id,
                  details.encounter_id, details.modality, time_text(details.time));
  return fmt::format("r{:016x}", static_cast<std::uint64_t>(stable_hash(content)));
}

ReportOptions with_withdrawals(ReportOptions options) {
  options.with_status = true;
  return options;
}

}  // namespace

void IncomingBatch::prepare_texts() {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string line = models::fold_white_space(reports[i].text);
    rows[i].digest = stable_hash(line);
    rows[i].wording = stable_hash(squeeze(line));
    rows[i].indexed = indexed_text(line);
  }
}

IncomingFile::IncomingFile(const std::string& path, const ImportOptions& options,
                           const std::string& workspace)
    : name_(path == "-" ? "standard input" : path),
      reader_({path}, with_withdrawals(options.reading)),
      times_(options.date_order) {
  refuse_predicted_labels(path, options.reading);
  if (is_feed()) known_.emplace(workspace);
}

void IncomingFile::read_ahead() {
  for (std::size_t bytes = 0; !ended_ && bytes < most_waiting_bytes;) {
    Waiting read;
    ended_ = !reader_.read(read.reports, read.histories);
    if (ended_) return;
    for (const Report& report : read.reports) {
      times_.observe(report.time);
      bytes += sizeof report + report.text.size();
    }
    waiting_.push_back(std::move(read));
    if (!times_.waits()) return;
  }
}

bool IncomingFile::read(IncomingBatch& batch) {
  if (waiting_.empty()) read_ahead();
  if (waiting_.empty()) return false;
  batch.reports = std::move(waiting_.front().reports);
  const std::vector<ReportHistory> histories = std::move(waiting_.front().histories);
  waiting_.pop_front();
  batch.progress = reader_.progress();
  batch.rows.clear();
  std::optional<Transaction> moment;
  if (known_) moment.emplace(known_->database(), Access::read);
  for (Report& report : batch.reports) {
    ++reports_;
    std::optional<FeedChange> change = weigh_sent(report, histories[batch.rows.size()]);
    try {
      batch.rows.emplace_back(interpret(report)).feed = std::move(change);
    } catch (const InputError& error) {
      throw InputError("{}, report {}: {}", name_, reports_, error.what());
    }
  }
  return true;
}

std::optional<FeedChange> IncomingFile::weigh_sent(Report& report, const ReportHistory& history) {
  if (!known_) return std::nullopt;
  if (!report.id.empty()) return weigh(known_->database(), report, history);
  if (history.stage() != Stage::withdrawn) return std::nullopt;
  return FeedChange{.effect = FeedChange::Effect::ambiguous};
}

IncomingBatch::Row IncomingFile::interpret(Report& report) {
  Details details{report.patient_id, report.encounter_id, report.modality, times_.read(report.time),
                  parse_label(report.label)};
  if (!details.label && !is_missing(report.label)) {
    throw InputError(
        "the label is none of the seven classes; correct it, or pass --label-column none");
  }
  const bool has_id = reader_.has(&Report::id) && !report.id.empty();
  if (!has_id) report.id = id_from_content(report, details);
  const std::uint32_t use = ++uses_[stable_hash(report.id)];
  if (!has_id) {
    ++without_id_;
    if (use > 1) report.id += fmt::format("-{}", use);
  } else if (use > most_uses_of_id) {
    throw InputError(
        "over {} reports have this one's ID; name the reports' own with --id-column, or pass "
        "--id-column none",
        most_uses_of_id);
  }
  return {.details = std::move(details), .first_with_id = use == 1};
}

std::vector<std::string> IncomingFile::notes() const {
  std::vector<std::string> notes = reader_.notes();
  if (without_id_ > 0) {
    notes.push_back(
        fmt::format("{}: reports with no ID, which were given one made from their content: {}",
                    name_, without_id_));
  }
  return notes;
}

}  // namespace clotscan::workspace
