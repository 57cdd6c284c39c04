// How near a student comes to its teacher, and how much faster it is.
#pragma once

#include <string>

#include "models/metrics/confusion_matrix.h"

namespace clotscan::models {

struct Likeness {
  metrics::ConfusionMatrix held_out;  // The teacher's class stands for the truth.
  // Reports a second, over every report.
  double teacher_speed = 0;
  double student_speed = 0;
};

std::string to_text(const Likeness& likeness);
// One object (see docs/distilling.md).
std::string to_json(const Likeness& likeness);

}  // namespace clotscan::models
