// Matches incoming reports with those that are known, and writes the rest out of sight until the
// whole import has succeeded.
#pragma once

#include "tools/workspace/importing/incoming.h"
#include "tools/workspace/storage/key_set.h"

namespace clotscan::workspace {

class Staging {
 public:
  // For the holder of a LongJob.
  explicit Staging(Database& database);

  void add(const IncomingBatch& batch);
  // Only now is it known which reports the file has left out, and so which it may replace.
  void end_file(const IncomingFile& file);
  // Within the transaction that ends the import.
  void publish();

  [[nodiscard]] std::size_t rows() const { return summary_.rows; }
  [[nodiscard]] ImportSummary& summary() { return summary_; }

 private:
  struct Update {
    ReportKey key;
    Details given;  // Not merged: another file of this import may fill in the rest.
    bool new_label;
    bool new_details;
  };
  struct Newcomer {
    ReportKey key;
    std::string patient_id;
  };
  // What is known of the file at hand.
  struct File {
    std::int64_t first_key = 0;
    KeySet matched;
    std::map<std::string, std::vector<Newcomer>> under_known_id;
    std::size_t shared_ids = 0;
    std::size_t moved = 0;
    std::size_t repeats = 0;
    std::size_t superseded = 0;
    std::size_t outdated = 0;
    std::size_t ambiguous = 0;
    std::size_t withheld = 0;
  };

  void add_sent(const IncomingBatch& batch, std::size_t i);
  bool match(const std::string& id, std::int64_t digest, const Details& details);
  ReportKey insert(const IncomingBatch& batch, std::size_t i);
  [[nodiscard]] std::optional<ReportKey> misfiled_as(ReportKey newcomer) const;
  void link_versions(const std::string& id, const std::vector<Newcomer>& newcomers);
  void link(ReportKey old, ReportKey newcomer);
  std::int64_t publish_withdrawals();
  void update(const Update& update);
  void follow_ids(ReportKey key);

  Database& database_;
  std::int64_t run_;
  std::int64_t next_key_;
  File file_;
  std::vector<Update> updates_;
  std::map<ReportKey, bool> withdrawn_;  // False for one that is sent again after all.
  ImportSummary summary_;
};

}  // namespace clotscan::workspace
