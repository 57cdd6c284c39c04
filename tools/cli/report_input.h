// A command's INPUT: files of reports, or one workspace. It reads as a ReportReader does.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "corpora/report_reader.h"

namespace clotscan::cli {

// Which of a workspace's reports the command gets.
enum class Use : std::uint8_t {
  classify,  // All.
  evaluate,  // The validation sample if any of it is labelled, else all that are labelled.
  train,     // All but the validation sample and the texts that repeat it.
  simulate,  // Of those, the labelled.
  distill,   // As for train, and none need be labelled.
};

class ReportInput {
 public:
  ReportInput(const std::vector<std::string>& inputs, const ReportOptions& options, Use use);
  ~ReportInput();

  [[nodiscard]] bool has(std::string Report::* field) const;
  [[nodiscard]] bool has_feed() const { return files_ && files_->has_feed(); }
  // If so, it holds more than their share of rare classes.
  [[nodiscard]] bool is_validation_sample() const;
  bool read(std::vector<Report>& batch);
  std::vector<Report> read_all();
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  struct Stored;
  // One of the two is set.
  std::unique_ptr<ReportReader> files_;
  std::unique_ptr<Stored> stored_;
};

}  // namespace clotscan::cli
