// Tells the name of a model on the hub from the path of a folder that is not there.
#pragma once

#include <string>

namespace clotscan::models::neural {

// "owner/model" for that, for "hf://owner/model" and for a short name such as "biobert". Throws
// InputError for what is, or is likely to be, a mistyped path: that must not leave the machine.
std::string hub_name(const std::string& given);

}  // namespace clotscan::models::neural
