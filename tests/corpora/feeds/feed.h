// Reads a feed from its bytes, as reports or as results.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "corpora/clinical/measurement_reader.h"
#include "corpora/report_reader.h"
#include "tests/support/files.h"

namespace clotscan::test {

using Lines = std::vector<std::string>;

class Feed : public testing::Test {
 protected:
  std::vector<Report> reports_in(const std::string& path, ReportOptions options = {}) {
    options.with_status = true;
    ReportReader reader({path}, options);
    notes = reader.notes();
    return reader.read_all();
  }

  std::vector<Report> reports(std::string_view content, const ReportOptions& options = {}) {
    return reports_in(folder.write("feed", content), options);
  }

  std::string text(std::string_view content) { return reports(content).at(0).text; }

  Lines states(std::string_view content) {
    Lines lines;
    for (const Report& report : reports(content)) {
      lines.push_back(fmt::format("{} {} {}", report.id, report.kept.back(), report.text));
    }
    return lines;
  }

  static Lines results_in(const std::string& path) {
    Lines lines;
    MeasurementReader reader(path, {}, {.time_zone = "Asia/Seoul"});
    for (Measurement one; reader.next(one);) {
      lines.push_back(fmt::format("{} {} {} {} {} {}", one.patient_id, to_string(one.time),
                                  one.code, one.value.value_or(-1), one.unit,
                                  one.abnormal ? (*one.abnormal ? "abnormal" : "normal") : "?"));
    }
    return lines;
  }

  Lines results(std::string_view content) { return results_in(folder.write("feed", content)); }

  TempFolder folder;
  Lines notes;
};

}  // namespace clotscan::test
