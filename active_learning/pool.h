// The reports that may be labelled, reduced to what the loop needs. It keeps none of their text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "corpora/report.h"
#include "models/hybrid/features.h"
#include "models/learners/examples.h"
#include "nlp/reader.h"

namespace clotscan::active {

// A report's place in its pool. Every call here counts reports in this one way.
using PoolIndex = std::size_t;
using learners::ClassIndex;

struct Labelled {
  PoolIndex report;
  ClassIndex label;

  auto operator<=>(const Labelled&) const = default;
};

// Hands every report to the visitor, in batches of any size; a thousand is good. Each call must
// give the same reports in the same order. Only text, patient_id and encounter_id are read.
using BatchVisitor = std::function<void(std::span<const Report>)>;
using ReportSource = std::function<void(const BatchVisitor&)>;

// `reports` must outlive the source.
ReportSource source_of(std::span<const Report> reports);

struct PoolReport {
  hybrid::Features features;  // Empty unless readable.
  std::uint32_t word_count = 0;
  // Shared by duplicates: texts that differ only in case, spacing, punctuation and long numbers.
  // Below the pool's size.
  std::uint32_t wording = 0;
  std::uint32_t group = 0;  // Shared by reports that a patient, encounter or wording links.
  bool readable = false;    // Otherwise it is never offered, learnt from or given a class.
};

// Immutable, and shared by threads. A report takes about 120 bytes, and 4 for each distinct word.
class Pool {
 public:
  // Calls `source` once.
  Pool(const ReportSource& source, const nlp::Reader& reader, std::size_t threads);
  // For tests, which need reports of chosen kinds.
  explicit Pool(std::vector<PoolReport> reports) : reports_(std::move(reports)) {}

  [[nodiscard]] std::size_t size() const { return reports_.size(); }
  [[nodiscard]] const PoolReport& operator[](PoolIndex index) const { return reports_[index]; }

 private:
  std::vector<PoolReport> reports_;
};

}  // namespace clotscan::active
