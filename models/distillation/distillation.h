// Trains a small model on what a large one, or the reader, says of unlabelled reports.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "models/distillation/likeness.h"
#include "models/distillation/opinions.h"
#include "models/trained/training.h"

namespace clotscan::models {

struct DistillationOptions {
  TrainingOptions student;  // A neural one learns the probabilities, any other the classes.
  double held_out_share = 0.1;
  std::size_t variants = 0;  // For each report; see variants.h. Only a neural student takes them.
  OnReports on_teaching;
};

struct Distilled {
  TrainedClassifier student;
  Likeness likeness;
};

class Distillation {
 public:
  // Asks the teacher, which must outlive this. The reports' own labels are ignored, and those that
  // cannot be read teach nothing. Throws InputError, without a place, as does train().
  Distillation(const ReportClassifier& teacher, std::vector<Report> reports,
               DistillationOptions options);

  // How many reports the student will learn each of the teacher's classes from, variants aside.
  [[nodiscard]] const std::vector<std::size_t>& class_sizes() const { return class_sizes_; }
  [[nodiscard]] std::size_t unread() const { return unread_; }

  // The student sees no report that is linked to a held-out one. `reader` should be the teacher's.
  [[nodiscard]] Distilled train(const SiteReader& reader) const;

 private:
  // Reports that can be read, each with the teacher's class as its label.
  struct Taught {
    std::vector<Report> reports;
    std::vector<std::uint32_t> groups;
    learners::Probabilities targets;
  };

  void add(Taught& to, Report report, std::uint32_t group, std::span<const double> target) const;
  void add_variants();
  [[nodiscard]] TrainedClassifier train_neural(const SiteReader& reader) const;

  const ReportClassifier& teacher_;
  DistillationOptions options_;
  Taught lessons_;
  Taught held_out_;
  std::vector<std::size_t> class_sizes_;
  std::optional<std::size_t> background_;  // Of a neural student.
  std::size_t originals_ = 0;              // The lessons that are not variants. They come first.
  std::size_t unread_ = 0;
  double teacher_speed_ = 0;
};

}  // namespace clotscan::models
