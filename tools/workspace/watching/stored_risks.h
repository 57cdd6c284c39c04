// A stay's risks as the bytes that the table `watch` keeps. The encounter is not among them.
#pragma once

#include "tools/workspace/stay_risks.h"

namespace clotscan::workspace {

std::string pack_risks(const StayRisks& risks);
StayRisks unpack_risks(std::string_view bytes);

}  // namespace clotscan::workspace
