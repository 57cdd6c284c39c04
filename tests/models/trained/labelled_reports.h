// Small sets of labelled reports, and what a classifier makes of a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/trained/training.h"
#include "tests/support/made_up_word.h"

namespace clotscan::models {

struct LabelledReports {
  // Each copy is signed with another name, so that no two are linked by their text.
  LabelledReports& add(std::size_t copies, const std::string& text, const std::string& label,
                       const std::string& patient = "") {
    for (std::size_t i = 0; i < copies; ++i) {
      reports.push_back({.text = text + " Signed by " + test::made_up_word(reports.size()),
                         .label = label,
                         .patient_id = patient});
    }
    return *this;
  }

  // By way of its file.
  [[nodiscard]] TrainedClassifier train(const TrainingOptions& options = {}) const {
    const Training training(reports, SiteReader(), options);
    return TrainedClassifier::from_bytes(training.train().save(), "a.model");
  }

  std::vector<Report> reports;
};

inline Prediction classify(const ReportClassifier& model, const std::string& text) {
  const Report report{.text = text};
  std::vector<Prediction> predictions;
  model.worker()->classify({&report, 1}, predictions);
  return predictions.at(0);
}

}  // namespace clotscan::models
