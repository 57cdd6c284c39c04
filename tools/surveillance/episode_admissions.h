// A patient's stays in hospital, with transfers joined up, and where a moment falls among them.
#pragma once

#include <span>
#include <vector>

#include "tools/surveillance/episode.h"

namespace clotscan::surveillance {

struct Admission {
  std::size_t encounter = 0;  // In History::encounters.
  Time start;
  std::optional<Time> end;  // Unset while the patient is still there.
  bool unclosed = false;    // It has no discharge, but a later arrival. `end` is then `start`.
  Time arrival;             // The start of the first of a chain of transfers.
  // The position of the last one to end before that chain began.
  std::optional<std::size_t> previous;
};

struct Placement {
  Origin origin = Origin::community;
  std::optional<std::size_t> under_way;  // Both are in History::encounters.
  std::optional<std::size_t> blamed;
};

// It must not outlive its settings.
class Admissions {
 public:
  Admissions(std::span<const CodedEncounter> encounters, const EpisodeSettings& settings);

  // In order of time.
  [[nodiscard]] std::span<const Admission> all() const { return admissions_; }
  // Of a clot that was first seen at `time`, by a report that is filed under `encounter`.
  [[nodiscard]] Placement place(const Time& time, std::optional<std::size_t> encounter) const;
  // Whether it began within the window after a discharge, and not as a transfer from that stay.
  [[nodiscard]] bool is_readmission(const Admission& admission) const;

 private:
  [[nodiscard]] const Admission* under_way(const Time& time,
                                           std::optional<std::size_t> encounter) const;
  [[nodiscard]] bool is_recent(const Admission& ended, const Time& time) const;

  const EpisodeSettings& settings_;
  std::vector<Admission> admissions_;
};

}  // namespace clotscan::surveillance
