// Runs the audit on patients' records. The table audit_cases keeps what lists and totals need, and
// the rest of a case is worked out when it is shown.
#pragma once

#include "tools/workspace/code_settings.h"
#include "tools/workspace/deriving/patient_record.h"
#include "tools/workspace/worklist.h"

namespace clotscan::workspace {

struct OpenedCase {
  AuditCase audited;
  std::vector<audit::Examination> examinations;
  std::vector<std::string> grounds;   // Its evidence in words, to tell later what has changed.
  std::vector<StoredReport> reports;  // In the order of CaseFile::reports.
};

// What a record's reports show, under its keys and in its order.
struct Examinations {
  std::map<std::string, std::vector<audit::Examination>> encounters;
  std::map<ReportKey, audit::Examination> unjoined;
};

// Making one takes milliseconds. Call its members within a transaction.
class Auditor {
 public:
  explicit Auditor(Workspace& workspace);

  // For each new transaction of one that is kept.
  void follow_settings();
  [[nodiscard]] Edition edition() const { return settings_.edition; }
  [[nodiscard]] const audit::CodeTable& codes() const { return *codes_; }

  // A negative report is asked what it clears only where that can bear on a code or an episode.
  Examinations examine(const PatientRecord& record);
  [[nodiscard]] audit::Audit audit(const EncounterRecord& known,
                                   std::span<const audit::Examination> examinations) const;
  void store(const PatientRecord& record, const Examinations& examinations);
  // NotFoundError if there is no such case. Not for one that is kept across transactions.
  OpenedCase open(CaseId id);

 private:
  struct Examined {
    std::vector<audit::Examination> examinations;
    audit::Audit audit;
  };

  std::shared_ptr<const PatientRecord> record_of(const Subject& subject);
  audit::Examination examine(const FiledReport& filed, bool with_cleared = true);
  Examined examine_encounter(const EncounterRecord& known);
  Examined examine_unjoined(const FiledReport& filed);

  Workspace& workspace_;
  CodeSettings settings_;
  std::unique_ptr<const audit::CodeTable> codes_;
  audit::Examiner examiner_;
  // Where one ID stands for many people, reading its record for each case would take ages.
  std::vector<std::shared_ptr<const PatientRecord>> large_records_;
};

// No record holds a withdrawn report, so storing one would leave its case open.
void close_if_withdrawn(Database& database, ReportKey report);

// The newest first.
std::vector<Decision> read_decisions(Database& database, CaseId id);

// As the log names it: "encounter 20044587".
std::string log_name(const AuditCase& audited);

// The cases that `filter` lets through, in the worklist's order.
std::vector<CaseId> select_cases(Database& database, const WorklistFilter& filter, Paging paging);

}  // namespace clotscan::workspace
