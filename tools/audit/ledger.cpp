#include "tools/audit/ledger.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "corpora/batch_pipeline.h"
#include "corpora/error.h"
#include "tools/audit/id_matcher.h"
#include "tools/audit/join.h"

namespace clotscan::audit {
namespace {

struct Sample {
  std::string_view file;
  std::string id;
};

[[noreturn]] void refuse_strangers(std::string_view what, const Sample& one, const Sample& other) {
  throw InputError(
      "{} and {} share no {}: IDs look like {} in the first and like {} in the second (9 is a "
      "digit, A a letter); check that they cover the same period, and name the columns that match "
      "(see --help)",
      one.file, other.file, what, id_format(one.id), id_format(other.id));
}

}  // namespace

class Ledger::Joiner {
 public:
  Joiner(Ledger& ledger, ReportSource& reports)
      : ledger_(ledger),
        reports_(reports),
        encounters_(ledger.encounters_),
        diagnoses_(ledger.diagnoses_) {
    using std::views::transform;
    stays_.survey(reports.rows | transform(&ReportSource::Row::encounter_id));
    stays_.survey(encounters_.rows | transform(&Encounter::id));
    stays_.survey(diagnoses_.rows | transform(&DiagnosisSource::Row::encounter_id));
    patients_.survey(reports.rows | transform(&ReportSource::Row::patient_id));
    patients_.survey(encounters_.rows | transform(&Encounter::patient_id));

    known_.reserve(std::max(encounters_.rows.size(), diagnoses_.rows.size()));
    for (const Encounter& encounter : encounters_.rows) {
      known_[stays_.key(encounter.id)].encounter = &encounter;
      if (!encounter.patient_id.empty())
        by_patient_[patients_.key(encounter.patient_id)].push_back(&encounter);
    }
    bool shared = false;
    for (const DiagnosisSource::Row& row : diagnoses_.rows) {
      Known& known = known_[stays_.key(row.encounter_id)];
      known.codes = &row;
      shared = shared || known.encounter != nullptr;
    }
    if (!shared && !encounters_.rows.empty() && !diagnoses_.first_id.empty()) {
      refuse_strangers("encounter", {encounters_.name, encounters_.rows.front().id},
                       {diagnoses_.name, diagnoses_.first_id});
    }
  }

  void run() {
    for (; !reports_.rows.empty(); reports_.rows.pop_front()) place(reports_.rows.front());
    check_overlap();
    for (const DiagnosisSource::Row& row : diagnoses_.rows) {
      if (!row.diagnoses.empty()) entry_of(row.encounter_id);
    }
    note(by_time_, "reports joined to an encounter by patient and time");
    note(by_zeros_, "reports whose encounter ID matched only without its leading zeros");
    note(other_patients_, "reports whose encounter has another patient ID in the other files");
  }

 private:
  struct Known {
    const Encounter* encounter = nullptr;
    const DiagnosisSource::Row* codes = nullptr;
    Entry* entry = nullptr;
  };

  Entry& entry_of(std::string_view id) {
    const auto found = known_.find(stays_.key(id));
    if (found != known_.end() && found->second.entry != nullptr) return *found->second.entry;
    Entry& entry = ledger_.entries_.emplace_back(std::string(id));
    Known& known = found != known_.end() ? found->second : known_[stays_.key(entry.id)];
    entry.encounter = known.encounter;
    entry.codes = known.codes;
    if (known.codes != nullptr) entry.patient_id = known.codes->patient_id;
    if (known.encounter != nullptr && !known.encounter->patient_id.empty())
      entry.patient_id = known.encounter->patient_id;
    known.entry = &entry;
    return entry;
  }

  [[nodiscard]] bool is_in_tables(std::string_view id) const {
    const auto found = known_.find(stays_.key(id));
    return found != known_.end() &&
           (found->second.encounter != nullptr || found->second.codes != nullptr);
  }

  // The result lasts until the next call.
  Join join_patient(const ReportSource::Row& report) {
    if (encounters_.name.empty())
      return {.failure = "The report names no encounter, and there is no table of encounters."};
    if (report.patient_id.empty())
      return {.failure = "The report names neither an encounter nor a patient."};
    if (report_patient_.empty()) report_patient_ = report.patient_id;
    const auto found = by_patient_.find(patients_.key(report.patient_id));
    if (found == by_patient_.end()) return join_by_time(report.examination.time, {});
    knows_patient_ = true;
    if (candidates_of_ != &found->second) {
      candidates_of_ = &found->second;
      candidates_.clear();
      for (const Encounter* encounter : found->second) candidates_.push_back(*encounter);
    }
    return join_by_time(report.examination.time, candidates_);
  }

  void place(ReportSource::Row& report) {
    const Join join = is_in_tables(report.encounter_id) ? Join() : join_patient(report);
    const std::string& id = join.encounter != nullptr ? join.encounter->id : report.encounter_id;
    Entry& entry = id.empty() ? ledger_.entries_.emplace_back() : entry_of(id);
    if (id.empty()) entry.failure = join.failure;
    if (report_id_.empty()) report_id_ = id;
    shares_encounter_ = shares_encounter_ || entry.codes != nullptr || entry.encounter != nullptr;
    by_time_ += join.encounter != nullptr ? 1 : 0;
    by_zeros_ += entry.codes != nullptr && entry.codes->encounter_id != id ? 1 : 0;

    if (entry.patient_id.empty()) entry.patient_id = report.patient_id;
    if (!report.patient_id.empty() && id_key(report.patient_id) != id_key(entry.patient_id)) {
      entry.other_patient = true;
      ++other_patients_;
    }
    entry.examinations.push_back(std::move(report.examination));
  }

  void check_overlap() const {
    if (shares_encounter_) return;
    if (!report_id_.empty() && !diagnoses_.first_id.empty()) {
      refuse_strangers("encounter", {reports_.name, report_id_},
                       {diagnoses_.name, diagnoses_.first_id});
    }
    if (!knows_patient_ && !report_patient_.empty() && !by_patient_.empty()) {
      refuse_strangers("patient", {reports_.name, report_patient_},
                       {encounters_.name, by_patient_.begin()->second.front()->patient_id});
    }
  }

  void note(std::size_t count, std::string_view what) {
    if (count > 0) ledger_.notes_.push_back(fmt::format("{}: {}: {}", reports_.name, what, count));
  }

  Ledger& ledger_;
  ReportSource& reports_;
  const EncounterSource& encounters_;
  const DiagnosisSource& diagnoses_;
  IdMatcher stays_, patients_;
  std::unordered_map<std::string_view, Known> known_;
  std::unordered_map<std::string_view, std::vector<const Encounter*>> by_patient_;
  std::vector<Encounter> candidates_;
  const std::vector<const Encounter*>* candidates_of_ = nullptr;
  std::string report_id_, report_patient_;  // The first of each, for messages.
  bool shares_encounter_ = false;
  bool knows_patient_ = false;
  std::size_t by_time_ = 0, by_zeros_ = 0, other_patients_ = 0;
};

Ledger::Ledger(ReportSource reports, EncounterSource encounters, DiagnosisSource diagnoses,
               const LedgerOptions& options)
    : options_(options), encounters_(std::move(encounters)), diagnoses_(std::move(diagnoses)) {
  Joiner(*this, reports).run();
}

Case Ledger::at(std::size_t entry) const {
  const Entry& own = entries_[entry];
  Case known{.examinations = own.examinations,
             .edition = options_.edition,
             .other_patient = own.other_patient};
  if (own.encounter != nullptr) known.encounter = *own.encounter;
  known.encounter.id = own.id;
  known.encounter.patient_id = own.patient_id;
  if (known.encounter.setting == Setting::unknown) known.encounter.setting = options_.setting;
  if (own.codes != nullptr) {
    known.diagnoses = own.codes->diagnoses;
    known.has_codes = own.codes->edition.result().has_value();
    known.edition = own.codes->edition.result().value_or(options_.edition);
  }
  return known;
}

Audit Ledger::audit(std::size_t entry, const CodeTable& codes) const {
  const Entry& own = entries_[entry];
  if (own.id.empty())
    return audit_unjoined(own.examinations.front(), own.failure, options_.edition, codes,
                          options_.setting);
  return audit_encounter(at(entry), codes);
}

Ranking Ledger::rank(const CodeTable& codes, bool all, std::size_t threads) const {
  constexpr std::size_t entries_per_batch = 512;
  struct Batch {
    std::size_t first = 0;
    std::vector<Audit> audits;
  };
  Ranking ranking;
  std::map<int, std::vector<std::size_t>> by_priority;
  std::size_t next = 0;
  run_pipeline(
      threads, Batch(),
      [&](Batch& batch) {
        batch.audits.resize(std::min(entries_per_batch, size() - next));
        batch.first = std::exchange(next, next + batch.audits.size());
        return !batch.audits.empty();
      },
      [&](Batch& batch, std::size_t) {
        for (std::size_t entry = batch.first; Audit& one : batch.audits)
          one = audit(entry++, codes);
      },
      [&](Batch& batch) {
        for (std::size_t entry = batch.first; const Audit& one : batch.audits) {
          ranking.summary.add(one);
          if (all || one.status != Status::no_vte) by_priority[one.priority].push_back(entry);
          ++entry;
        }
      });
  for (const auto& [priority, entries] : by_priority) {
    ranking.entries.insert(ranking.entries.end(), entries.begin(), entries.end());
  }
  return ranking;
}

}  // namespace clotscan::audit
