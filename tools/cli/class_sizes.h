// Shows how many labels each class has, and which classes look like mistakes.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace clotscan::cli {

void print_class_sizes(std::span<const std::string> classes, std::span<const std::size_t> sizes);

}  // namespace clotscan::cli
