// A risk model as its file holds it: one predictor, or one for each horizon.
#pragma once

#include <string>
#include <vector>

#include "models/risk/predictor.h"

namespace clotscan::risk {

struct ModelPart {
  std::string name;  // Tells the parts apart, as "12h" does. Empty for an only part.
  Predictor predictor;
  std::string summary;  // JSON: what it was trained on, and how it scored.
};

struct RiskModel {
  std::string recipe;
  std::string settings;    // The recipe's own bytes, which it needs to build features again.
  bool demo_only = false;  // It learnt from invented patients, and must not score real ones.
  std::vector<ModelPart> parts;
  std::string fingerprint;  // Of the file that it came from.

  // An InputError that gives `name` if it is demo_only.
  void refuse_demo(const std::string& name) const;

  // The bytes of its file.
  [[nodiscard]] std::string save() const;
  // Both throw an InputError for a file that is foreign, newer or damaged.
  static RiskModel load(const std::string& path);
  static RiskModel from_bytes(std::string bytes, const std::string& name);
};

}  // namespace clotscan::risk
