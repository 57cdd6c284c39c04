// Whole files of reports, encounters and diagnoses, joined into the cases to audit.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tools/audit/audit.h"
#include "tools/audit/sources.h"
#include "tools/audit/summary.h"

namespace clotscan::audit {

struct LedgerOptions {
  Edition edition = Edition::icd10cm;  // Of an encounter without codes.
  Setting setting = Setting::unknown;  // Of an encounter whose table does not say.
};

struct Ranking {
  std::vector<std::size_t> entries;  // Those to list, by priority.
  Summary summary;                   // Of all.
};

// Each encounter that has a report or a VTE code is one entry, and so is each unjoined report.
// They are in the order of the reports, and then of the diagnoses. Threads may share a ledger.
class Ledger {
 public:
  // Files that share no encounter are an InputError, which shows the formats of their IDs.
  Ledger(ReportSource reports, EncounterSource encounters, DiagnosisSource diagnoses,
         const LedgerOptions& options = {});

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  // An unjoined report's encounter has no ID.
  [[nodiscard]] Case at(std::size_t entry) const;
  [[nodiscard]] Audit audit(std::size_t entry, const CodeTable& codes) const;
  // Audits every entry. Those of Status::no_vte are listed only with `all`.
  [[nodiscard]] Ranking rank(const CodeTable& codes, bool all, std::size_t threads) const;
  // What the user should know about how the files were joined.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  class Joiner;
  struct Entry {
    std::string id;
    std::string patient_id;
    const Encounter* encounter = nullptr;
    const DiagnosisSource::Row* codes = nullptr;
    std::vector<Examination> examinations;
    std::string_view failure;  // Of an unjoined report.
    bool other_patient = false;
  };

  LedgerOptions options_;
  EncounterSource encounters_;
  DiagnosisSource diagnoses_;
  std::deque<Entry> entries_;
  std::vector<std::string> notes_;
};

}  // namespace clotscan::audit
