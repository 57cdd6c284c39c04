#include "active_learning/simulation/checkpoint.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "corpora/output_file.h"
#include "models/checksum.h"
#include "models/model_file.h"

namespace clotscan::active {
namespace {

constexpr std::string_view kind = "simulation checkpoint";

struct Content {
  std::string reports_sum;
  std::string settings_sum;
  std::vector<RunRecord> runs;
};

Content read_content(const std::string& path) {
  const models::ModelFile file(path, kind);
  ArchiveReader in = file.content();
  Content content{std::string(in.string()), std::string(in.string())};
  content.runs.resize(in.count(2 * sizeof(std::uint64_t)));
  for (RunRecord& run : content.runs) {
    run.labelled = in.numbers<std::uint64_t>();
    run.scores.resize(in.count(sizeof(F1)));
    for (F1& score : run.scores) score = {in.number<double>(), in.number<double>()};
    run.finished = in.flag();
  }
  in.require_end();
  return content;
}

bool fits(const RunRecord& run, const Plan& plan) {
  if (run.scores.empty()) return !run.finished;
  const std::size_t step = run.scores.size() - (run.finished ? 1 : 0);
  return step < plan.steps.size() && run.labelled.size() == plan.steps[step] &&
         std::ranges::all_of(
             run.labelled,
             [&](PoolIndex report) {
               return report < plan.pool.size() && plan.pool[report].readable;
             });
}

}  // namespace

Checkpoint::Checkpoint(std::string path, const Plan& plan, std::string_view settings)
    : path_(std::move(path)), plan_(plan), settings_sum_(models::checksum(settings)) {
  for (const Report& report : plan.reports) {
    ArchiveWriter fields;
    fields.strings({report.text, report.label, report.patient_id, report.encounter_id});
    reports_sum_ = models::checksum(fields.bytes(), reports_sum_);
  }
}

std::vector<RunRecord> Checkpoint::load() const {
  if (std::error_code unknown; !std::filesystem::exists(path_, unknown)) return {};
  const auto refusal = [&](std::string_view cause) {
    return InputError("{}: {}; name another file with --resume, or delete it to start again", path_,
                      cause);
  };
  constexpr std::string_view damaged = "not a checkpoint that can be read, or a damaged one";
  Content content;
  try {
    content = read_content(path_);
  } catch (const InputError&) {
    throw refusal(damaged);  // The error's own remedy is for models.
  }
  if (content.reports_sum != reports_sum_) throw refusal("the checkpoint is of other reports");
  if (content.settings_sum != settings_sum_) {
    throw refusal("the checkpoint was made with other settings, or by another release");
  }
  if (content.runs.size() != plan_.run_count() ||
      !std::ranges::all_of(content.runs, [&](const RunRecord& run) { return fits(run, plan_); })) {
    throw refusal(damaged);
  }
  return std::move(content.runs);
}

void Checkpoint::save(std::span<const RunRecord> runs) const {
  ArchiveWriter out;
  out.string(reports_sum_);
  out.string(settings_sum_);
  out.number<std::uint64_t>(runs.size());
  for (const RunRecord& run : runs) {
    out.numbers<std::uint64_t>(run.labelled);
    out.number<std::uint64_t>(run.scores.size());
    for (const F1& score : run.scores) {
      out.number<double>(score.micro);
      out.number<double>(score.macro);
    }
    out.flag(run.finished);
  }
  OutputFile file(path_);
  file.write(models::seal_model(kind, out));
  file.commit();
}

void Checkpoint::remove() const { std::filesystem::remove(path_); }

}  // namespace clotscan::active
