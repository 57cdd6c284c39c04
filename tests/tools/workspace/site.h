// A workspace with three users and a clock that stands still.
#pragma once

#include <gmock/gmock.h>

#include "tests/corpora/refusal.h"
#include "tests/support/files.h"
#include "tools/workspace/counts.h"
#include "tools/workspace/import.h"
#include "tools/workspace/labels.h"
#include "tools/workspace/names.h"
#include "tools/workspace/settings.h"

namespace clotscan::workspace {

using test::expect_refusal;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr std::string_view three_reports =
    "report_id,patient_id,time,text\n"
    "A,p1,2025-01-06 08:42,Acute thrombus in the left popliteal vein.\n"
    "B,p2,2025-02-01,No pulmonary embolism.\n"
    "C,p3,2025-03-15 23:59,Acute pulmonary embolism in the right lower lobe.\n";

// Their keys.
inline constexpr ReportKey report_a{1};
inline constexpr ReportKey report_b{2};
inline constexpr ReportKey report_c{3};

// Each text differs, and every tenth is positive.
inline std::string numbered_reports(int count, int first = 1) {
  std::string csv = "report_id,text\n";
  for (int i = first; i < first + count; ++i) {
    csv += fmt::format("R{0},Study {0}. {1}\n", i,
                       i % 10 == 0 ? "Acute pulmonary embolism." : "No pulmonary embolism.");
  }
  return csv;
}

class Site : public testing::Test {
 protected:
  ImportSummary import(std::string_view csv, const ImportOptions& options = {}) {
    return import_files(site, {}, {folder.write("in.csv", csv)}, options);
  }

  Saved label(UserId user, ReportKey key, Label answer) {
    return save(site, user, {.report = key, .label = answer});
  }

  StoredReport view(ReportKey key) { return view_report(site, {}, key); }

  // The IDs that a search finds.
  std::vector<std::string> find(const Search& wanted = {}, Actor viewer = {}) {
    std::vector<std::string> ids;
    for (const ReportSummary& report :
         search(site, viewer, wanted, {.limit = longest_page}).items) {
      ids.push_back(report.id);
    }
    return ids;
  }

  std::string exported(const ExportOptions& options) {
    export_table(site, {}, folder.path() / "out", options);
    return test::read_file(folder.path() / "out");
  }

  test::TempFolder folder;
  std::string path = folder.path() / "site.db";
  Moment now{std::chrono::sys_days(std::chrono::year(2025) / 4 / 1)};
  Workspace site{path, {.create = true, .clock = [this] { return now; }}};
  UserId ann = add_user(site, {}, "ann", Role::annotator).id;
  UserId ben = add_user(site, {}, "ben", Role::annotator).id;
  UserId eve = add_user(site, {}, "eve", Role::admin).id;
};

}  // namespace clotscan::workspace
