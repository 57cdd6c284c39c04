// What an audit of whole files keeps of each, before they are joined. Reports come first and
// diagnoses last, since only the codes that bear on something are kept.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "corpora/clinical/diagnosis_reader.h"
#include "corpora/clinical/encounter_reader.h"
#include "tools/audit/code_table.h"
#include "tools/audit/edition_poll.h"
#include "tools/audit/examination.h"

namespace clotscan::audit {

struct ReportSource {
  struct Row {
    Examination examination;
    std::string encounter_id;
    std::string patient_id;
  };

  // Takes the examinations that were made without their times. A label that is none of the
  // seven classes is an InputError.
  void add(const Report& report, Examination examination);
  // Reads the times, once the whole column can settle their order.
  void finish();

  std::string name;  // For messages.
  TimeColumn times;
  std::deque<Row> rows;
  std::deque<std::string> written_times;  // Until finish().
};

struct EncounterSource {
  // The rows of one encounter, as for each of its wards, become one.
  static EncounterSource read(EncounterReader& reader);

  std::string name;  // Empty if there is no such table.
  std::deque<Encounter> rows;
};

struct DiagnosisSource {
  struct Row {
    std::string encounter_id;
    std::string patient_id;
    std::vector<Diagnosis> diagnoses;  // Those that the code table knows.
    EditionPoll edition;
  };

  // Keeps one row for each encounter that the other sources name, or that has a VTE code.
  // `on_progress` is called now and then with the number of rows read.
  static DiagnosisSource read(DiagnosisReader& reader, const CodeTable& codes,
                              const ReportSource& reports, const EncounterSource& encounters,
                              const std::function<void(std::size_t)>& on_progress = {});

  // Whether most VTE codes are whole in the WHO's ICD-10, and only headings in ICD-10-CM.
  [[nodiscard]] bool looks_like_who(const CodeTable& codes) const;

  std::string name;
  std::string first_id;  // In the file, whether it is kept or not.
  std::deque<Row> rows;
};

}  // namespace clotscan::audit
