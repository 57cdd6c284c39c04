#include "tools/surveillance/episode.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include "nlp/verdict.h"
#include "tools/surveillance/episode_admissions.h"
#include "tools/surveillance/episode_grouping.h"
#include "tools/surveillance/episode_windows.h"

namespace clotscan::surveillance {
namespace {

using audit::RecordedCode;
using audit::ShownClot;

std::vector<nlp::Finding> findings_at(audit::Sites sites) {
  std::vector<nlp::Finding> findings;
  for (; sites != 0; sites &= sites - 1)
    findings.push_back({.vessel = vessel(static_cast<audit::Site>(std::countr_zero(sites)))});
  return findings;
}

Label label_of(audit::Sites sites) {
  return nlp::decide(findings_at(sites)).label.value_or(Label::no_vte);
}

bool is_for(const RecordedCode& code, const Group& group) {
  return std::ranges::any_of(group.clots, [&](const ShownClot& clot) {
    return agrees(*code.entry, clot.site, clot.side, clot.acuity);
  });
}

// Holds an episode's clots against the codes of more and more encounters.
class Coder {
 public:
  Coder(const Group& group, std::span<const Group> groups)
      : group_(group), groups_(groups), clots_(group.clots) {
    std::ranges::stable_partition(clots_, [](auto& clot) { return !clot.is_superficial(); });
  }

  void add(const CodedEncounter& coded) {
    has_codes_ = has_codes_ || coded.has_codes;
    // The right code of another episode is not a wrong code of this one.
    std::ranges::copy_if(coded.codes, std::back_inserter(codes_), [&](const RecordedCode& code) {
      return is_for(code, group_) ||
             std::ranges::none_of(groups_, [&](const Group& other) { return is_for(code, other); });
    });
  }

  [[nodiscard]] Coding result() const {
    if (!has_codes_) return Coding::no_code_data;
    const audit::Status status = compare(clots_, codes_, {}).status;
    if (status == audit::Status::coded) return Coding::coded;
    return status == audit::Status::mismatch ? Coding::mismatch : Coding::missed;
  }

 private:
  const Group& group_;
  std::span<const Group> groups_;
  std::vector<ShownClot> clots_;
  std::vector<RecordedCode> codes_;
  bool has_codes_ = false;
};

Coding coding_of(const Episode& episode, Coder coder, const History& history, int window_days) {
  for (const auto own : {episode.found_in, history.scans[episode.scans.front()].encounter}) {
    if (own) coder.add(history.encounters[*own]);
  }
  const Coding first = coder.result();
  if (first == Coding::coded) return first;

  const auto is_soon = [&](const std::optional<Time>& time) {
    if (!time || !episode.onset) return false;
    const auto days = days_between(*episode.onset, *time);
    return days >= 0 && days <= window_days;
  };
  for (const CodedEncounter& later : history.encounters) {
    if (is_soon(later.encounter.admitted)) coder.add(later);
  }
  for (const std::size_t position : episode.scans) {
    const Scan& scan = history.scans[position];
    if (scan.encounter && is_soon(scan.report->time))
      coder.add(history.encounters[*scan.encounter]);
  }
  return coder.result() == Coding::coded ? Coding::coded_later : first;
}

Episode describe(const Group& group, const History& history) {
  Episode episode{.onset = group.onset,
                  .chronic = group.chronic,
                  .superficial = group.superficial,
                  .scans = group.scans,
                  .found_in = history.scans[group.scans.front()].encounter};
  audit::Sites sites = 0;
  for (const ShownClot& clot : group.clots) {
    sites |= bit(clot.site);
    episode.side = combine(episode.side, clot.side);
  }
  episode.label = label_of(sites);
  episode.needs_review = std::ranges::none_of(group.scans, [&](std::size_t scan) {
    return history.scans[scan].report->review_reason.empty();
  });
  return episode;
}

bool counts(const audit::CodeEntry& code, const EpisodeSettings& settings) {
  const bool is_superficial = std::ranges::all_of(
      findings_at(code.sites), [](auto& finding) { return nlp::is_superficial(finding.vessel); });
  return code.is_current_vte() && code.sites != 0 &&
         (settings.count_chronic || code.acuity != nlp::Acuity::chronic) &&
         (settings.count_superficial || !is_superficial);
}

}  // namespace

std::string_view name(Origin origin) {
  constexpr auto names =
      std::to_array<std::string_view>({"hospital_onset", "hospital_associated",
                                       "present_on_admission", "community", "chronic", "unplaced"});
  return names[static_cast<std::size_t>(origin)];
}

std::string_view name(Coding coding) {
  constexpr auto names = std::to_array<std::string_view>(
      {"coded", "coded_later", "mismatch", "missed", "no_code_data"});
  return names[static_cast<std::size_t>(coding)];
}

std::vector<Episode> find_episodes(const History& history, const EpisodeSettings& settings) {
  const std::vector<Group> groups = group_scans(history, settings);
  const Admissions admissions(history.encounters, settings);
  std::vector<Episode> episodes;
  for (const Group& group : groups) {
    Episode& episode = episodes.emplace_back(describe(group, history));
    if (group.onset && history.identified) {
      const Placement placed = admissions.place(*group.onset, episode.found_in);
      const bool is_set_aside = group.chronic && !settings.count_chronic;
      if (placed.under_way) episode.found_in = placed.under_way;
      episode.origin = is_set_aside ? Origin::chronic : placed.origin;
      episode.stay = is_set_aside ? placed.under_way : placed.blamed;
      episode.counts = !is_set_aside && (!group.superficial || settings.count_superficial);
    }
    episode.coding = coding_of(episode, Coder(group, groups), history, settings.episode_days);
  }
  return episodes;
}

std::vector<Stay> find_stays(const History& history, const EpisodeSettings& settings) {
  const Admissions admissions(history.encounters, settings);
  std::vector<Stay> stays;
  for (const Admission& admission : admissions.all()) {
    Stay& stay = stays.emplace_back(Stay{.encounter = admission.encounter});
    audit::Sites sites = 0;
    bool arose_here = false;
    bool came_along = false;
    for (const RecordedCode& code : history.encounters[admission.encounter].codes) {
      if (!counts(*code.entry, settings)) continue;
      sites |= code.entry->sites;
      arose_here = arose_here || code.poa == Poa::no;
      came_along = came_along || code.poa == Poa::yes;
    }
    if (sites == 0) continue;
    stay.label = label_of(sites);
    stay.origin = came_along ? Origin::present_on_admission : Origin::unplaced;
    if (admissions.is_readmission(admission)) stay.origin = Origin::hospital_associated;
    if (arose_here) stay.origin = Origin::hospital_onset;
  }
  return stays;
}

}  // namespace clotscan::surveillance
