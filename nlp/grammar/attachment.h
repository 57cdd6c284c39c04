// Decides what a sentence says of each place that it names: which mention of thrombus lies there,
// or that the place is clear, was not seen, or only serves as a landmark.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nlp/grammar/site_list.h"

namespace clotscan::nlp {

struct Attachment {
  Role role = Role::loose;
  std::optional<std::size_t> mention;  // The index of its term.
};

// One attachment for each site.
void attach_sites(Terms terms, std::span<const Site> sites, std::vector<Attachment>& attachments);

}  // namespace clotscan::nlp
