// A hospital's HL7 or FHIR feed as a table (see docs/feeds.md). Like a workbook it has several, and
// gives the one with the columns that are needed:
//
// - reports, with a row for each time that one was sent. ReportReader makes one report of those.
//   Where `status` is needed and `text` is not sought, the texts may be left out.
// - results, with a row for each as it stands at the end. A withdrawn one has 1 under `error`.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "corpora/feeds/sending.h"
#include "corpora/table/row_source.h"

namespace clotscan {

std::unique_ptr<RowSource> open_feed(const std::string& path, TextStream text,
                                     const TableOptions& options);
// Null unless the folder, which has these files, is one of feeds.
std::unique_ptr<RowSource> open_feed_folder(const std::string& path,
                                            std::span<const std::string> files,
                                            const TableOptions& options);

// For a second reading that does not find the rows of the first.
[[noreturn]] void refuse_changed_feed(std::string_view name);

// Of a row of either table.
Sending sending_in(std::span<const std::string_view> row);
// Of a row of reports.
std::string_view examination_in(std::span<const std::string_view> row);
bool is_addendum(std::span<const std::string_view> row);

// What a row of results shares with the other sendings of its result.
struct ResultKey {
  std::string order;
  std::string test;     // Empty where the whole order is withdrawn.
  std::string patient;  // Or else the encounter.
};
ResultKey result_key(std::span<const std::string_view> row);

}  // namespace clotscan
