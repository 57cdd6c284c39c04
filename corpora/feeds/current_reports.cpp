#include "corpora/feeds/current_reports.h"

#include <utility>

#include "corpora/feeds/feed_table.h"

namespace clotscan {
namespace {

// No one examination has this name, so none replaces them all.
constexpr std::string_view several_examinations = "\n";

// An empty field erases nothing.
void fill_in(Report& report, const Report& other) {
  for (const auto field :
       {&Report::patient_id, &Report::encounter_id, &Report::time, &Report::modality}) {
    if ((report.*field).empty()) report.*field = other.*field;
  }
}

}  // namespace

std::size_t CurrentReports::group_of(const Report& report) {
  const std::size_t fresh = last_rows_.size();
  if (report.id.empty()) return fresh;
  Namesakes& known = by_id_.try_emplace(report.id, fresh).first->second;
  if (known.patient.empty()) known.patient = report.patient_id;
  // Among several patients, a row that names none could be anyone's.
  if (report.patient_id == known.patient || (report.patient_id.empty() && !known.has_others)) {
    return known.first_group;
  }
  known.has_others = true;
  return others_.try_emplace(report.id + '\n' + report.patient_id, fresh).first->second;
}

void CurrentReports::survey(const Report& report) {
  const std::size_t group = group_of(report);
  if (group == last_rows_.size()) last_rows_.emplace_back();
  last_rows_[group] = group_of_row_.size();
  group_of_row_.push_back(group);
}

void CurrentReports::end_survey() {
  by_id_ = {};
  others_ = {};
}

bool CurrentReports::take(Report& report, std::span<const std::string_view> row,
                          ReportHistory& history) {
  const std::size_t group = group_of_row_[taken_];
  const bool is_last = last_rows_[group] == taken_++;
  SentText sent{sending_in(row), is_addendum(row), std::move(report.text)};
  report.text.clear();
  auto earlier = held_.extract(group);
  history = earlier ? std::move(earlier.mapped().history) : ReportHistory();
  const std::string_view name = examination_in(row);
  std::string examination(name);
  bool is_joined = false;
  if (earlier && !earlier.mapped().examination.empty()) {
    is_joined = !name.empty() && name != earlier.mapped().examination && history.join(sent);
    if (name.empty() || sent.is_addendum) examination = earlier.mapped().examination;
    if (is_joined) examination = several_examinations;
  }
  const bool is_whole = !sent.is_addendum;
  const bool stands = !is_joined && history.take(std::move(sent)) && is_whole;
  if (earlier) {
    if (!stands) std::swap(report, earlier.mapped().details);
    fill_in(report, earlier.mapped().details);
  }
  if (!is_last) {
    held_.try_emplace(group, report, std::move(history), std::move(examination));
  } else if (history.stage() != Stage::withdrawn) {
    report.text = history.text();
  }
  return is_last;
}

}  // namespace clotscan
