// clotscan generate: invented reports with their true answers.
#include <fmt/format.h>

#include <algorithm>

#include "corpora/batch_pipeline.h"
#include "corpora/demo/hospital/hospital.h"
#include "corpora/demo/report_generator.h"
#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "corpora/times.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/progress_bar.h"
#include "tools/workspace/hospital_clock.h"

namespace clotscan::cli {
namespace {

constexpr std::uint64_t batch_size = 256;

struct GeneratedBatch {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  RowBatch rows;
};

class Generate final : public Command {
 public:
  Usage usage() override {
    return {
        .name = "generate",
        .summary = "Invent reports with known classes, for trials and benchmarks",
        .options = {{"N", "", "How many reports",
                     Number{.value = &count_, .highest = 1'000'000'000}},
                    {"--archive", "KIND",
                     "clots (default): every report is about clots, 19% are positive; general: "
                     "all body parts, 1% are positive",
                     Text{.value = &archive_, .choices = {"clots", "general"}}},
                    {"--hospital", "FOLDER",
                     "Write the demo's hospital there: the reports, with their patients' stays, "
                     "codes, measurements and drugs",
                     Text{&hospital_}},
                    {"--admissions", "N", "The hospital's stays (default: five for two reports)",
                     Number{.value = &admissions_, .lowest = 1, .highest = 1'000'000'000}},
                    {"--until", "DATE", "When the hospital's two years end (default: now)",
                     Text{&until_}},
                    seed_option(seed_),
                    format_option(format_),
                    output_option(output_),
                    threads_option(threads_)},
        .examples =
            "  clotscan generate 200000 --archive general -o archive.csv\n"
            "  clotscan generate 5839 --hospital samples"};
  }

  void run() override {
    if (hospital_.empty()) {
      write_reports();
    } else {
      write_hospital();
    }
  }

 private:
  void write_hospital() const {
    if (output_ != "-" || !archive_.empty()) {
      throw UsageError("--hospital makes its own files and reports; leave out -o and --archive");
    }
    std::optional<ProgressBar> bar(std::in_place, /*results=*/"");
    demo::HospitalOptions options{
        .reports = count_,
        .seed = seed_,
        .until = read_until(),
        .on_progress = [&](std::uint64_t done) { bar->show(done, done, count_); }};
    if (admissions_ > 0) options.admissions = admissions_;
    if (!format_.empty()) options.format = format_;
    const demo::HospitalFiles files = demo::write_hospital(hospital_, options);
    bar.reset();
    for (const std::string& path :
         {files.first_versions, files.reports, files.encounters, files.diagnoses,
          files.measurements, files.drug_orders, files.improvement}) {
      fmt::print(stderr, "Wrote {}\n", path);
    }
  }

  [[nodiscard]] std::chrono::local_seconds read_until() const {
    using namespace std::chrono;
    if (until_.empty()) return workspace::machine_time(floor<seconds>(system_clock::now()));
    try {
      if (const auto time = TimeColumn().read(until_)) return time->value;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): its message is about a column.
    }
    throw UsageError("--until takes a date such as 2025-06-30, or '2025-06-30 14:00'");
  }

  void write_reports() const {
    if (admissions_ > 0 || !until_.empty()) {
      throw UsageError("--admissions and --until need --hospital");
    }
    check_outputs({output_}, {});
    const demo::ReportGenerator generator(
        {.archive = archive_ == "general" ? demo::Archive::general : demo::Archive::clots,
         .seed = seed_});
    TableWriter writer(output_, output_format(format_, output_),
                       {{"report_id"}, {"modality"}, {"text"}, {"label"}, {"side"}, {"acuity"}});
    ProgressBar bar(output_);
    std::uint64_t next = 0;
    run_pipeline(
        threads_, GeneratedBatch{.rows = writer.batch()},
        [&](GeneratedBatch& batch) {
          batch.begin = next;
          batch.end = next = std::min(next + batch_size, count_);
          return batch.begin < batch.end;
        },
        [&](GeneratedBatch& batch, std::size_t /*worker*/) {
          for (std::uint64_t index = batch.begin; index < batch.end; ++index) {
            const auto [truth, text] = generator.report(index);
            batch.rows.text(fmt::format("G{:07}", index + 1)).text(truth.exam.modality).text(text);
            batch.rows.text(name(truth.label)).text(truth.side).text(truth.acuity);
          }
        },
        [&](GeneratedBatch& batch) {
          writer.append(batch.rows);
          bar.show(batch.end, batch.end, count_);
        });
    writer.finish();
  }

  std::uint64_t count_ = 0;
  std::string hospital_;
  std::uint64_t admissions_ = 0;
  std::string until_;
  std::string archive_;
  std::uint64_t seed_ = 0;
  std::string format_;
  std::string output_;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace clotscan::cli
