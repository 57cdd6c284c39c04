// One patient's encounters as the risk models see them: the history that was known on admission,
// and the outcome that imaging gives. Training and scoring both start here.
#pragma once

#include "models/risk/warning/stay_index.h"
#include "tools/workspace/deriving/audit_cases.h"
#include "tools/workspace/stay_risks.h"

namespace clotscan::workspace {

struct StayFacts {
  bool inpatient = false;
  std::optional<StayClot> clot;
  bool arose = false;  // Imaging shows a clot that counts and is of hospital onset.
  // Whether its codes say the same: one that counts, and was not present on admission.
  std::optional<bool> coded;
  bool unread = false;
  bool old_clot = false;  // A scan of the stay shows a chronic one.
  bool scanned = false;
  std::vector<LocalTime> scan_times;
};

struct Dvt {
  StayClot clot;  // It has an onset.
  nlp::Side side = nlp::Side::none;
  std::optional<std::size_t> stay;  // The encounter in which it was found.
  bool previous_vte = false;
};

// `stays` has every encounter, visits too, since a measurement may belong to any of them.
struct PatientStays {
  std::string patient;  // id_key() of the ID. Empty for the unnamed patient of an encounter.
  std::vector<risk::warning::Stay> stays;
  std::vector<StayFacts> facts;  // One for each.
  std::vector<Dvt> dvts;         // Those that count, in order of onset.

  // By id_key() of its ID.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view encounter) const;
};

// Making one takes milliseconds. Call it within a transaction.
class StayReader {
 public:
  explicit StayReader(Workspace& workspace) : workspace_(workspace), auditor_(workspace) {}

  // One for each patient that the subject's IDs lead to, which is nearly always one.
  std::vector<PatientStays> read(const Subject& subject);

 private:
  Workspace& workspace_;
  Auditor auditor_;
};

}  // namespace clotscan::workspace
