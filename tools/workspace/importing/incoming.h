// The reports of one file, with their times and labels read and their IDs made sure of.
#pragma once

#include <deque>
#include <unordered_map>

#include "tools/workspace/import.h"
#include "tools/workspace/storage/long_job.h"

namespace clotscan::workspace {

// What is kept of a report, apart from its ID and text.
struct Details {
  std::string patient_id;
  std::string encounter_id;
  std::string modality;
  std::optional<Time> time;
  std::optional<Label> label;

  bool operator==(const Details&) const = default;
};

struct IncomingBatch : ClassifiedReports {
  struct Row {
    Details details;
    bool first_with_id = false;  // In its file.
    std::int64_t digest = 0;     // These three are for prepare_texts.
    std::int64_t wording = 0;
    std::string indexed;
  };

  // Any thread may do this part.
  void prepare_texts();

  std::vector<Row> rows;
  Progress progress;
};

class IncomingFile {
 public:
  IncomingFile(const std::string& path, const ImportOptions& options);

  // False at the end.
  bool read(IncomingBatch& batch);
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  void read_ahead();
  IncomingBatch::Row interpret(Report& report);

  std::string name_;
  ReportReader reader_;
  TimeColumn times_;
  // Held back until a date shows whether the day or the month comes first.
  std::deque<std::vector<Report>> waiting_;
  bool ended_ = false;
  std::size_t reports_ = 0;
  std::size_t without_id_ = 0;
  std::unordered_map<std::int64_t, std::uint32_t> uses_;  // Of each ID, by its hash.
};

}  // namespace clotscan::workspace
