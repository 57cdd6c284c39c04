// A risk model as a form: the fields to fill in for one patient, and the answer to what is typed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/risk/calculator/track_record.h"
#include "models/risk/risk_model.h"

namespace clotscan::risk {

struct Field {
  FeatureInfo feature;
  std::string group;    // The hours of one measurement share it. Otherwise the feature's name.
  float low = missing;  // As in Input.
  float high = missing;
  float weight = 0;  // The whole group's.
};

// What became of one field's text.
struct Entry {
  float value = missing;  // In the field's unit.
  std::string problem;    // A sentence. It never repeats the text.
  bool blocks = false;    // The problem leaves no result, where others leave the value missing.
};

struct Push {
  const FeatureInfo* feature;  // It lasts as long as the calculator.
  float value;
  double push;
};

struct Answer {
  std::optional<double> value;
  std::string doubt;           // Why there is no value, and then no push either.
  std::vector<Entry> entries;  // One for each field.
  std::vector<Push> pushes;    // The largest first. They add up to value - base().
};

class Form;

// For one part of a model. Immutable, so threads share one.
class Calculator {
 public:
  // One for each part. An InputError that gives `source` if the model is damaged.
  static std::vector<Calculator> of(const RiskModel& model, const std::string& source);

  [[nodiscard]] const std::string& name() const { return part_.name; }
  [[nodiscard]] const Predictor& predictor() const { return part_.predictor; }
  [[nodiscard]] const TrackRecord& record() const { return record_; }
  [[nodiscard]] double base() const { return base_; }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }  // Weightiest first.

  // Texts by the names of their fields, read as `risk score` reads cells. A field that is left out
  // is missing, and a name that is no field's is a UsageError.
  [[nodiscard]] Answer answer(const std::map<std::string, std::string>& typed) const;

 private:
  Calculator(ModelPart part, std::shared_ptr<const Form> form, const std::string& source);

  ModelPart part_;
  std::shared_ptr<const Form> form_;
  std::vector<Field> fields_;
  TrackRecord record_;
  double base_;
};

}  // namespace clotscan::risk
