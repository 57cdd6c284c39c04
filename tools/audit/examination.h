// What the audit needs of one report: the clots that it shows, and the places that it clears.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "corpora/report.h"
#include "corpora/times.h"
#include "models/report_classifier.h"
#include "nlp/reader.h"
#include "tools/audit/sites.h"

namespace clotscan::audit {

struct Clot {
  Site site = Site::any_deep_vein;
  nlp::Side side = nlp::Side::none;
  nlp::Acuity acuity = nlp::Acuity::unspecified;
  nlp::Change change = nlp::Change::none;
  bool hedged = false;  // "Probable", "suspicious for".
  bool right_heart_strain = false;
  bool catheter_related = false;
  // The class says that there is such a clot, but no finding does. It gets no code.
  bool from_label_alone = false;
  std::string sentence;  // On one line.
};

// The sites at which an examination looked for clots and found none. An unpaired one is in both.
struct Cleared {
  Sites left = 0;
  Sites right = 0;
  bool of_acute_only = false;  // "No acute DVT" leaves a chronic one open.
};

// It holds none of the text but the sentences that matter.
struct Examination {
  std::string report_id;
  std::string modality;
  std::optional<Time> time;
  std::optional<Label> label;  // Unset when the text could not be read.
  bool by_person = false;
  std::string review_reason;  // Empty if there is none, or a person has settled it.
  std::string evidence;       // The sentence that decided, on one line.
  std::vector<Clot> clots;    // Those that agree with the label. Some, if it is positive.
  Cleared cleared;            // Nothing, if the report is flagged.

  [[nodiscard]] bool is_positive() const { return !clots.empty(); }
};

// What a person made of a report. It wins over the prediction.
struct Judgement {
  std::optional<Label> label;
  std::optional<std::span<const nlp::Finding>> findings;  // Where they corrected the reader's.
};

// Holds one thread's scratch memory. Making one takes milliseconds, so keep it.
class Examiner {
 public:
  // Give it the lexicons that the findings were read with.
  explicit Examiner(nlp::Reader reader = nlp::Reader()) : reader_(std::move(reader)) {}
  // A copy is cheap, and is for another thread.
  Examiner(const Examiner& other) : reader_(other.reader_) {}
  Examiner& operator=(const Examiner&) = delete;
  ~Examiner() = default;

  // Uses the report's ID, text and modality. An InputError if the prediction's class is none of
  // the seven.
  Examination examine(const Report& report, std::optional<Time> time,
                      const models::Prediction& prediction, const Judgement& judgement = {});

 private:
  nlp::Reader reader_;  // Tells what a report without findings was an examination of.
  nlp::Reader::Scratch scratch_;
};

}  // namespace clotscan::audit
