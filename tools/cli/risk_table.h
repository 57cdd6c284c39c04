// The options that say how to read a table of patients, for training and for scoring.
#pragma once

#include <string>
#include <vector>

#include "models/risk/reading/text_table.h"
#include "tools/cli/command.h"

namespace clotscan::cli {

struct RiskTableSettings {
  TableOptions reading;
  std::string decimal;

  void add_options(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--encoding", "NAME", "Such as windows-1252 or cp949 (default: UTF-8)",
          Text{&reading.encoding}, "Input"},
         {"--sheet", "NAME", "The sheet of a workbook", Text{&reading.sheet}, "Input"},
         {"--decimal", "MARK", "point or comma, where the table does not show what 1,234 is",
          Text{.value = &decimal, .choices = {"point", "comma"}}, "Input"}});
  }

  [[nodiscard]] risk::DecimalMark decimal_mark() const {
    if (decimal.empty()) return risk::DecimalMark::unknown;
    return decimal == "point" ? risk::DecimalMark::point : risk::DecimalMark::comma;
  }
};

}  // namespace clotscan::cli
