#include "tools/workspace/importing/incoming.h"

#include <sodium.h>

#include <array>
#include <bit>

#include "corpora/report_layout.h"
#include "corpora/splits.h"
#include "corpora/table/missing_value.h"
#include "models/evidence.h"
#include "tools/workspace/storage/search_words.h"

namespace clotscan::workspace {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{256} << 20;
constexpr std::uint32_t most_uses_of_id = 1000;

// SipHash-2-4. Workspaces hold these numbers, so it must never change.
std::int64_t stable_hash(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
  crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                             bytes.size(), key.data());
  return std::bit_cast<std::int64_t>(hash);
}

// A row number would give the reports of two files one ID, and a report of a re-sorted file two.
std::string id_from_content(const Report& report, const Details& details) {
  const std::string content = fmt::format(
      "{}\n{}\n{}\n{}\n{}", models::fold_white_space(report.text), details.patient_id,
      details.encounter_id, details.modality, details.time ? to_string(*details.time) : "");
  return fmt::format("r{:016x}", static_cast<std::uint64_t>(stable_hash(content)));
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

IncomingFile::IncomingFile(const std::string& path, const ImportOptions& options)
    : name_(path == "-" ? "standard input" : path),
      reader_({path}, options.reading),
      times_(options.date_order) {
  refuse_predicted_labels(path, options.reading);
}

void IncomingFile::read_ahead() {
  for (std::size_t bytes = 0; !ended_ && bytes < most_waiting_bytes;) {
    std::vector<Report> reports;
    ended_ = !reader_.read(reports);
    if (ended_) return;
    for (const Report& report : reports) {
      times_.observe(report.time);
      bytes += sizeof report + report.text.size();
    }
    waiting_.push_back(std::move(reports));
    if (!times_.waits()) return;
  }
}

bool IncomingFile::read(IncomingBatch& batch) {
  if (waiting_.empty()) read_ahead();
  if (waiting_.empty()) return false;
  batch.reports = std::move(waiting_.front());
  waiting_.pop_front();
  batch.progress = reader_.progress();
  batch.rows.clear();
  for (Report& report : batch.reports) {
    ++reports_;
    try {
      batch.rows.push_back(interpret(report));
    } catch (const InputError& error) {
      throw InputError("{}, report {}: {}", name_, reports_, error.what());
    }
  }
  return true;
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
