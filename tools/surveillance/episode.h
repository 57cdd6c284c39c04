// One patient's reports as clinical events: five scans of one clot are one episode. The rules are
// in docs/episodes.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "corpora/clinical/encounter.h"
#include "tools/audit/comparison.h"
#include "tools/surveillance/episode_settings.h"

namespace clotscan::surveillance {

enum class Origin : std::uint8_t {
  hospital_onset,
  hospital_associated,  // Also where it is present on a readmission.
  present_on_admission,
  community,  // No stay on record bears on it.
  chronic,    // Or known: its first report already calls it old.
  unplaced,   // Its reports have no time, or neither a patient nor an encounter.
};

enum class Coding : std::uint8_t {
  coded,
  coded_later,  // Only on an encounter after the one in which it was found.
  mismatch,
  missed,
  no_code_data,
};

// Each is spelt as in the code.
std::string_view name(Origin origin);
std::string_view name(Coding coding);
constexpr Origin last(Origin) { return Origin::unplaced; }
constexpr Coding last(Coding) { return Coding::no_code_data; }

struct CodedEncounter {
  Encounter encounter;
  std::vector<audit::RecordedCode> codes;  // Those that the code table knows.
  bool has_codes = false;                  // Of any kind.
};

struct Scan {
  const audit::Examination* report = nullptr;
  std::optional<std::size_t> encounter;  // In History::encounters.
};

// All that is known of one patient, in any order.
struct History {
  std::vector<Scan> scans;  // Negative ones too: they end episodes.
  std::vector<CodedEncounter> encounters;
  bool identified = true;  // False for a report that names neither a patient nor an encounter.
};

struct Episode {
  std::optional<Time> onset;    // The time of its first report.
  Label label = Label::no_vte;  // The class that one report of all its clots would have.
  nlp::Side side = nlp::Side::none;
  Origin origin = Origin::unplaced;
  bool chronic = false;  // With count_chronic, `origin` goes by time all the same.
  bool superficial = false;
  bool counts = false;        // In headline rates, and as an outcome of the risk models.
  bool needs_review = false;  // Every one of its reports is flagged.
  Coding coding = Coding::no_code_data;

  // Positions in the History. A report of an old clot and a new one is in two episodes.
  std::vector<std::size_t> scans;       // In order of time.
  std::optional<std::size_t> found_in;  // The stay under way, or else the first report's visit.
  // The stay that it is put down to: the earlier one, if it is hospital-associated.
  std::optional<std::size_t> stay;
};

// In order of onset. Each positive report is in at least one.
std::vector<Episode> find_episodes(const History& history, const EpisodeSettings& settings = {});

// An inpatient admission, as a count of billing codes would see it.
struct Stay {
  std::size_t encounter = 0;  // In History::encounters.
  // The class of those of its VTE codes that count under the settings. Unset without any.
  std::optional<Label> label;
  // If there is a label: hospital_onset by the codes' present-on-admission flags, else
  // hospital_associated by the dates, else present_on_admission by the flags, else unplaced.
  std::optional<Origin> origin;
};

// The encounters that have a time of admission and are not visits, in order of time.
std::vector<Stay> find_stays(const History& history, const EpisodeSettings& settings = {});

}  // namespace clotscan::surveillance
