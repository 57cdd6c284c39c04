// The export of one patient's timeline: a row for each encounter, report and episode.
#include <algorithm>

#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/exporting/table_file.h"
#include "tools/workspace/timeline.h"

namespace clotscan::workspace {
namespace {

// What does not apply to its kind is empty.
struct Line {
  std::string_view kind;
  std::optional<Time> time;
  std::optional<Time> discharged;
  std::string_view encounter_id;
  std::string_view ward;
  std::string_view report_id;
  std::optional<Label> label;
  std::string_view origin;
  std::string_view coding;
  std::string recorded_codes;
  std::string_view evidence;
};

Line line_of(const TimelineEncounter& one) {
  Line line{.kind = "encounter",
            .time = one.encounter.admitted,
            .discharged = one.encounter.discharged,
            .encounter_id = one.encounter.id,
            .ward = one.encounter.ward,
            .coding = name(one.audit.status)};
  for (const audit::Code& code : one.audit.recorded)
    line.recorded_codes += (line.recorded_codes.empty() ? "" : ";") + code.code;
  return line;
}

Line line_of(const TimelineReport& one) {
  return {.kind = "report",
          .time = one.examination.time,
          .encounter_id = one.encounter_id,
          .report_id = one.examination.report_id,
          .label = one.examination.label,
          .evidence = one.evidence};
}

Line line_of(const TimelineEpisode& one) {
  return {.kind = "episode",
          .time = one.episode.onset,
          .encounter_id = one.stay,
          .ward = one.ward,
          .label = one.episode.label,
          .origin = name(one.episode.origin),
          .coding = name(one.episode.coding)};
}

std::vector<Line> lines_of(const Timeline& timeline) {
  std::vector<Line> lines;
  lines.reserve(timeline.encounters.items.size() + timeline.episodes.items.size() +
                timeline.reports.items.size());
  for (const auto& one : timeline.encounters.items) lines.push_back(line_of(one));
  for (const auto& one : timeline.episodes.items) lines.push_back(line_of(one));
  for (const auto& one : timeline.reports.items) lines.push_back(line_of(one));
  std::ranges::stable_sort(lines, {}, [](const Line& line) {
    return line.time ? line.time->value : std::chrono::local_seconds::max();
  });
  return lines;
}

}  // namespace

void export_timeline(Workspace& workspace, Actor actor, PatientNumber patient,
                     const std::string& path, TableFormat format) {
  const Timeline timeline = view_timeline(workspace, actor, patient);
  write_log(workspace, actor, "export", "timeline of patient " + timeline.patient_id);
  TableFile file(path, format, is_demo(workspace));
  file.start({{"patient_id"},
              {"kind"},
              {"time"},
              {"discharged"},
              {"encounter_id"},
              {"ward"},
              {"report_id"},
              {"label"},
              {"origin"},
              {"coding"},
              {"recorded_codes"},
              {"evidence"}});
  for (const Line& line : lines_of(timeline)) {
    RowBatch& row = file.row().text(timeline.patient_id).text(line.kind);
    for (const auto& time : {line.time, line.discharged}) row.text(time_text(time));
    row.text(line.encounter_id).text(line.ward).text(line.report_id);
    row.text(line.label ? name(*line.label) : "").text(line.origin).text(line.coding);
    row.text(line.recorded_codes).text(line.evidence);
  }
  file.finish();
}

}  // namespace clotscan::workspace
