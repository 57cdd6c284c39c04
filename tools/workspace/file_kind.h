// What a file that is imported may hold.
#pragma once

#include <cstdint>

namespace clotscan::workspace {

enum class FileKind : std::uint8_t {
  reports,
  encounters,
  diagnoses,
  encounters_and_diagnoses,  // Stays with columns dx1..dxN.
  measurements,
  drug_orders,
};

constexpr bool has_encounters(FileKind kind) {
  return kind == FileKind::encounters || kind == FileKind::encounters_and_diagnoses;
}

constexpr bool has_diagnoses(FileKind kind) {
  return kind == FileKind::diagnoses || kind == FileKind::encounters_and_diagnoses;
}

}  // namespace clotscan::workspace
