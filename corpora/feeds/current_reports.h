// Makes one report of the several times that feeds send it.
//
// The feeds are read twice. The first reading finds each report's last row. In the second, only
// those reports are held whose last row is still to come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpora/feeds/sending.h"
#include "corpora/report.h"

namespace clotscan {

class CurrentReports {
 public:
  // Show it every row of every feed in turn, and then end the survey.
  void survey(const Report& report);
  void end_survey();

  [[nodiscard]] std::size_t rows() const { return group_of_row_.size(); }
  [[nodiscard]] std::size_t reports() const { return last_rows_.size(); }

  // Takes the same rows again. At a report's last, it returns true and sets `report` and `history`
  // to what stands.
  bool take(Report& report, std::span<const std::string_view> row, ReportHistory& history);

 private:
  struct Held {
    Report details;
    ReportHistory history;
    std::string examination;
  };
  // The rows of one ID.
  struct Namesakes {
    std::size_t first_group;
    std::string patient;  // Of that group. Empty until a row names one.
    bool has_others = false;
  };

  std::size_t group_of(const Report& report);

  std::unordered_map<std::string, Namesakes> by_id_;
  std::unordered_map<std::string, std::size_t> others_;  // By ID and patient.
  std::vector<std::size_t> group_of_row_;
  std::vector<std::size_t> last_rows_;  // Of each group.
  std::unordered_map<std::size_t, Held> held_;
  std::size_t taken_ = 0;
};

}  // namespace clotscan
