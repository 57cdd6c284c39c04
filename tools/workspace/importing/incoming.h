// The reports of one file, with their times and labels read and their IDs made sure of.
#pragma once

#include <deque>
#include <unordered_map>

#include "tools/workspace/import.h"
#include "tools/workspace/importing/report_sendings.h"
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
    std::optional<FeedChange> feed;
  };

  // Any thread may do this part.
  void prepare_texts();

  std::vector<Row> rows;
  Progress progress;
};

class IncomingFile {
 public:
  // A feed's reports are weighed against those in the file `workspace`.
  IncomingFile(const std::string& path, const ImportOptions& options, const std::string& workspace);

  // False at the end.
  bool read(IncomingBatch& batch);
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_feed() const { return reader_.has_feed(); }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Waiting {
    std::vector<Report> reports;
    std::vector<ReportHistory> histories;
  };

  void read_ahead();
  std::optional<FeedChange> weigh_sent(Report& report, const ReportHistory& history);
  IncomingBatch::Row interpret(Report& report);

  std::string name_;
  ReportReader reader_;
  TimeColumn times_;
  std::optional<Workspace> known_;  // A connection of its own, since the import writes meanwhile.
  // Held back until a date shows whether the day or the month comes first.
  std::deque<Waiting> waiting_;
  bool ended_ = false;
  std::size_t reports_ = 0;
  std::size_t without_id_ = 0;
  std::unordered_map<std::int64_t, std::uint32_t> uses_;  // Of each ID, by its hash.
};

}  // namespace clotscan::workspace
