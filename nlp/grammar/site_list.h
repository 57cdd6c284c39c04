// A list of places ("the left femoral and popliteal veins") and the words on either side of it.
#pragma once

#include <optional>
#include <span>

#include "nlp/grammar/sites.h"

namespace clotscan::nlp {

// What a sentence says of a place.
enum class Role : std::uint8_t {
  loose,     // Nothing about thrombus.
  landmark,  // "2 cm short of the junction"
  clear,
  unseen,
  holds,     // It is where a mention is, or is denied to be.
  possibly,  // "... with possible extension into it"
  excepted,  // "No thrombus apart from it", "all compress except it"
  reached,   // By a clot that was mentioned for another place: "... but persists in it"
};

// The terms on one side of a list, as far as the next mention.
struct Flank {
  CueSet cues;
  std::uint32_t unknown_words = 0;
  std::optional<std::size_t> mention;
};

class SiteList {
 public:
  // Sites [first, last).
  SiteList(Terms terms, std::span<const Site> sites, std::size_t first, std::size_t last)
      : terms_(terms), sites_(sites), first_(first), last_(last) {}

  // Where the longest list that starts at site `first` ends.
  static std::size_t end_of(Terms terms, std::span<const Site> sites, std::size_t first);

  // Stops at an earlier site too.
  [[nodiscard]] Flank before() const;
  // Passes other sites: "The vein in the calf holds thrombus".
  [[nodiscard]] Flank after() const;
  [[nodiscard]] std::optional<std::size_t> last_mention_before() const;

  // The cues of the nearest term on either side that is not part of a name.
  [[nodiscard]] CueSet introducer() const;
  [[nodiscard]] CueSet follower() const;

  // What the words that follow say of the list, if it is their subject: Role::loose for nothing.
  // `in_phrase`: the list completes a mention ("thrombus in ..."), whose denial is not its own.
  [[nodiscard]] Role predicate(bool in_phrase) const;

  // The site at which a second clause begins, if one can: "Thrombus in the soleal vein, the
  // femoral and popliteal veins are patent".
  [[nodiscard]] std::optional<std::size_t> find_cut() const;

 private:
  [[nodiscard]] bool placeless_mention_follows(std::size_t term) const;

  Terms terms_;
  std::span<const Site> sites_;
  std::size_t first_;
  std::size_t last_;
};

}  // namespace clotscan::nlp
