// Decides what a sentence says of each place that it names: which mention of thrombus lies there,
// or that the place is clear, was not seen, or only serves as a landmark.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nlp/grammar/sites.h"

namespace clotscan::nlp {

enum class Role : std::uint8_t {
  loose,     // Nothing about thrombus is said of it.
  landmark,  // "2 cm short of the junction"
  clear,
  unseen,
  holds,     // It is where `mention` is, or is denied to be.
  possibly,  // "... with possible extension into it"
  excepted,  // "No thrombus apart from it", "all compress except it"
  reached,   // By something that an earlier sentence mentioned: "It extends into ..."
};

struct Attachment {
  Role role = Role::loose;
  std::optional<std::size_t> mention;  // The index of its term.
};

// One attachment for each site.
void attach_sites(Terms terms, std::span<const Site> sites, std::vector<Attachment>& attachments);

}  // namespace clotscan::nlp
