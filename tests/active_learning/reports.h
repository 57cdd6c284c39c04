// Labelled reports for the tests of active learning.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "active_learning/pool.h"
#include "active_learning/stopping/validation_sample.h"
#include "corpora/demo/report_generator.h"

namespace clotscan::active::test {

inline const nlp::Reader& reader() {
  static const nlp::Reader shared;
  return shared;
}

inline std::vector<Report> with_texts(std::initializer_list<const char*> texts) {
  std::vector<Report> reports;
  for (const char* text : texts) reports.push_back({.text = text});
  return reports;
}

inline std::vector<Report> invented(std::size_t count) {
  const demo::ReportGenerator generator;
  std::vector<Report> reports;
  for (std::size_t i = 0; i < count; ++i) {
    const demo::InventedReport report = generator.report(i);
    reports.push_back({.text = report.text, .label = std::string(name(report.truth.label))});
  }
  return reports;
}

inline std::vector<Stratum> reader_strata(const Pool& pool) {
  std::vector<Stratum> strata(pool.size());
  for (PoolIndex i = 0; i < pool.size(); ++i) strata[i] = reader_stratum(pool[i]);
  return strata;
}

inline ClassIndex class_of(const Report& report) {
  return static_cast<ClassIndex>(parse_label(report.label).value());
}

}  // namespace clotscan::active::test
