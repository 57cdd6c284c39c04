// The classes of a model, and the ways in which a label may name one.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/report.h"

namespace clotscan::models {

inline constexpr std::size_t most_classes = 100;
inline constexpr std::size_t longest_class_name = 100;  // Bytes.

// The names of the seven classes, in the order of Label.
std::vector<std::string> seven_classes();

// All seven if every label is one of them, so that a model can give a class that it has not seen.
// Otherwise the labels' own names, sorted, each as it is first written. Throws InputError, without
// a place, if there are under two or they pass the limits above.
std::vector<std::string> choose_classes(std::span<const Report> reports);

// Letter case and spacing do not matter, 1.0 is 1, and each of the seven has its usual spellings.
std::optional<std::size_t> find_class(std::string_view label, std::span<const std::string> classes);

}  // namespace clotscan::models
