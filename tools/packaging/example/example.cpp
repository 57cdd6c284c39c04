// Prints the class of each report in the files that are named.
#include <fmt/format.h>

#include "corpora/report_reader.h"
#include "nlp/reader.h"

int main(int argc, char** argv) {
  const clotscan::nlp::Reader reader;
  clotscan::nlp::Reader::Scratch scratch;
  for (const auto& report : clotscan::ReportReader({argv + 1, argv + argc}).read_all()) {
    const auto label = reader.read(report.text, scratch).verdict.label;
    fmt::print("{},{}\n", report.id, label ? name(*label) : "");
  }
}
