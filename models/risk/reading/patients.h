// Finds which rows of a table are one patient's, so that none is both learnt from and tested on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/risk/feature_table.h"
#include "models/risk/reading/text_table.h"

namespace clotscan::risk {

struct Patients {
  const TextColumn* column = nullptr;  // Null if none tells them apart.
  std::vector<std::uint32_t> numbers;  // For each row. An empty ID is like no other.
  std::string note;                    // Empty unless there is a doubt.
};

// By the column `name`; else by one with a patient's usual name; else by any whose IDs repeat.
Patients find_patients(const TextTable& table, const std::string& name);

// Without IDs, rows that agree in many numbers are copies of one patient's.
std::vector<std::uint32_t> link_copies(const FeatureTable& table);

}  // namespace clotscan::risk
