// Tells numbers, yes or no and categories from the columns that are no features: IDs, dates, text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "models/risk/feature_table.h"
#include "models/risk/reading/text_table.h"

namespace clotscan::risk {

// A level is named in a model only if this many patients have it.
inline constexpr std::size_t fewest_patients_of_level = 5;
inline constexpr std::size_t most_levels = 30;

enum class NoFeature : std::uint8_t { empty, identifier, date, text };

std::string_view describe(NoFeature reason);

// By its name alone: "sampleID", "Case no", "MRN".
bool names_an_id(std::string_view column);
bool names_a_patient(std::string_view column);

// By its name, or as long whole numbers.
bool holds_ids(const TextColumn& column);
bool holds_dates(const TextColumn& column);

struct KindHints {
  bool is_feature = false;   // However much it looks like an ID.
  bool is_category = false;  // Though it holds numbers.
};

// `patients` has a number for each row.
std::variant<FeatureInfo, NoFeature> kind_of(const TextColumn& column,
                                             std::span<const std::uint32_t> patients,
                                             KindHints hints);

}  // namespace clotscan::risk
