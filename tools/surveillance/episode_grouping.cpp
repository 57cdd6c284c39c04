#include "tools/surveillance/episode_grouping.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "tools/surveillance/episode_sightings.h"
#include "tools/surveillance/episode_windows.h"

namespace clotscan::surveillance {
namespace {

using nlp::Side;

// One clot, from report to report.
struct Track {
  std::size_t group = 0;
  Place place;
  std::optional<Time> last_seen;
  audit::Sites uncleared = 0;  // Where it was seen, and no scan has found nothing since.
};

class Grouper {
 public:
  Grouper(const History& history, const EpisodeSettings& settings)
      : history_(history), settings_(settings) {}

  // In order of time.
  void add(std::size_t scan) {
    const audit::Examination& report = *history_.scans[scan].report;
    if (report.time) clear(report.cleared);
    if (!report.is_positive()) return;
    scan_ = scan;
    time_ = report.time;
    // Tracks are matched before any is opened, or one report's clots would follow each other.
    std::vector<Sighting> unknown;
    for (Sighting& sighting : find_sightings(report)) {
      if (Track* track = find_track(sighting)) {
        extend(*track, sighting);
      } else {
        unknown.push_back(std::move(sighting));
      }
    }
    for (const Sighting& sighting : unknown) {
      tracks_.push_back({.group = group_for(sighting, unknown), .place = sighting.place});
      extend(tracks_.back(), sighting);
    }
  }

  std::vector<Group> finish() { return std::move(groups_); }

 private:
  void clear(const audit::Cleared& cleared) {
    for (Track& track : tracks_) {
      const audit::Sites all = ~audit::Sites{0};
      track.uncleared &= ~((track.place.side == Side::right ? all : cleared.left) &
                           (track.place.side == Side::left ? all : cleared.right));
    }
  }

  Track* find_track(const Sighting& sighting) {
    for (Track& track : tracks_ | std::views::reverse) {
      if (track.place.meets(sighting.place) && continues(track, sighting.age)) return &track;
    }
    return nullptr;
  }

  [[nodiscard]] bool continues(const Track& track, Age age) const {
    const Group& group = groups_[track.group];
    if (!time_ || !group.onset || !track.last_seen)
      return !group.onset || age == Age::old || shares_encounter(group);
    if (age == Age::old) return true;
    if (group.chronic && age != Age::unstated) return false;
    const auto since_onset = days_between(*group.onset, *time_);
    // This early, a negative scan has more likely missed the clot, and "new" is said of it again.
    if (since_onset <= settings_.together_days) return true;
    if (age == Age::another || track.uncleared == 0) return false;
    // Counting from the last report keeps a clot that is followed for months as one. Only counting
    // from the onset keeps such a series from hiding a second, acute clot.
    return (age == Age::fresh ? since_onset : days_between(*track.last_seen, *time_)) <=
           settings_.episode_days;
  }

  [[nodiscard]] bool shares_encounter(const Group& group) const {
    const auto own = history_.scans[scan_].encounter;
    return own && std::ranges::any_of(group.scans, [&](std::size_t other) {
             return history_.scans[other].encounter == own;
           });
  }

  // Whether a clot in a new place was found with the group's. `fellows` are new in its report too.
  [[nodiscard]] bool goes_with(const Group& group, const Sighting& sighting,
                               std::span<const Sighting> fellows) const {
    const bool is_old = sighting.age == Age::old;
    if (sighting.is_superficial() && !group.superficial)
      return group.scans.back() == scan_ && (is_old || !group.chronic);
    if (group.chronic != is_old || group.superficial != sighting.is_superficial()) return false;
    if (group.scans.front() == scan_) return true;
    if (!time_ || !group.onset) return false;
    const auto since_onset = days_between(*group.onset, *time_);
    if (since_onset == 0) return true;
    const auto is_of_other_kind = [&](const Sighting& fellow) {
      return fellow.is_superficial() || (fellow.age == Age::old) != is_old ||
             std::ranges::none_of(group.clots, [&](const audit::ShownClot& clot) {
               return clot.report != history_.scans[scan_].report && !clot.is_superficial() &&
                      (region(clot.site) == audit::Region::lung) == fellow.is_in_lung();
             });
    };
    return since_onset <= settings_.together_days && !group.superficial &&
           std::ranges::all_of(fellows, is_of_other_kind);
  }

  std::size_t group_for(const Sighting& sighting, std::span<const Sighting> fellows) {
    for (std::size_t group = groups_.size(); group-- > 0;) {
      if (goes_with(groups_[group], sighting, fellows)) return group;
    }
    groups_.push_back({.onset = time_,
                       .chronic = sighting.age == Age::old,
                       .superficial = sighting.is_superficial()});
    return groups_.size() - 1;
  }

  void extend(Track& track, const Sighting& sighting) {
    Group& group = groups_[track.group];
    if (group.scans.empty() || group.scans.back() != scan_) group.scans.push_back(scan_);
    if (track.place.side == Side::none) track.place.side = sighting.place.side;
    track.place.sites &= sighting.place.sites;
    if (time_) track.last_seen = time_;
    for (const audit::ShownClot& clot : sighting.clots) {
      track.uncleared |= bit(clot.site);
      const bool is_known = std::ranges::any_of(group.clots, [&](const audit::ShownClot& known) {
        return std::tie(known.site, known.side, known.acuity) ==
               std::tie(clot.site, clot.side, clot.acuity);
      });
      if (!is_known && (group.chronic || sighting.age != Age::old)) group.clots.push_back(clot);
    }
  }

  const History& history_;
  const EpisodeSettings& settings_;
  std::vector<Group> groups_;
  std::vector<Track> tracks_;
  std::size_t scan_ = 0;      // The one that is being added,
  std::optional<Time> time_;  // and its time.
};

}  // namespace

std::vector<Group> group_scans(const History& history, const EpisodeSettings& settings) {
  std::vector<std::size_t> order(history.scans.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t scan) {
    const audit::Examination& report = *history.scans[scan].report;
    return std::tuple(report.time ? report.time->value : std::chrono::local_seconds::max(),
                      report.is_positive(), std::string_view(report.report_id),
                      std::string_view(report.evidence));
  });
  Grouper grouper(history, settings);
  for (const std::size_t scan : order) grouper.add(scan);
  return grouper.finish();
}

}  // namespace clotscan::surveillance
