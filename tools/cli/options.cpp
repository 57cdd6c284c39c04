#include "tools/cli/options.h"

#include "corpora/parallel.h"

namespace clotscan::cli {

Option threads_option(std::uint64_t& threads) {
  threads = available_threads();
  return {"--threads", "N", "Threads to use (default: every core)",
          Number{.value = &threads, .lowest = 1, .highest = 1024}};
}

Option seed_option(std::uint64_t& seed) {
  seed = 1;
  return {"--seed", "N", "Seed of the random draws (default: 1)", Number{&seed}};
}

Option output_option(std::string& path) {
  path = "-";
  return {"-o,--output", "FILE", "Write here instead of to standard output", Text{&path}};
}

Option lexicon_option(std::vector<std::string>& paths) {
  return {"--lexicon", "FILE", "Add a site's own phrases; may be repeated", List{&paths}};
}

Option format_option(std::string& format) {
  return {"--format", "FORMAT", "csv, tsv, jsonl or parquet (default: by the extension, else csv)",
          Text{&format}};
}

std::vector<Option> input_options(ReportOptions& options) {
  ReportColumns& columns = options.columns;
  std::vector<Option> all{
      {"--encoding", "NAME", "Such as windows-1252 or cp949 (default: UTF-8)",
       Text{&options.encoding}},
      {"--sheet", "NAME", "The sheet of a workbook", Text{&options.sheet}},
      {"--time-zone", "NAME", "The hospital's, such as Asia/Seoul, for HL7 and FHIR times in UTC",
       Text{&options.time_zone}},
      {"--text-column", "NAME", "The report's text; repeat it to join several columns",
       List{&columns.text}},
      {"--id-column", "NAME", "The report's ID", Text{&columns.id}},
      {"--label-column", "NAME", "The true class", Text{&columns.label}},
      {"--patient-column", "NAME", "The patient's ID", Text{&columns.patient_id}},
      {"--encounter-column", "NAME", "The ID of the stay or visit", Text{&columns.encounter_id}},
      {"--time-column", "NAME", "The time of the examination", Text{&columns.time}},
      {"--modality-column", "NAME", "The kind of examination", Text{&columns.modality}},
      {"--line-column", "NAME", "The line number, where a report spans rows", Text{&columns.line}}};
  for (Option& option : all) option.group = "Input (columns with usual names are found unaided)";
  return all;
}

}  // namespace clotscan::cli
