#include "models/neural/training/state_file.h"

#include <fmt/ranges.h>

#include <filesystem>

#include "corpora/output_file.h"
#include "embeddings/word_vectors.h"
#include "models/checksum.h"
#include "models/model_file.h"
#include "models/neural/checkpoint/checkpoint.h"

namespace clotscan::models::neural {
namespace {

using Clock = std::chrono::steady_clock;

// Change the number whenever the same settings would train otherwise.
constexpr std::string_view kind = "state of neural training 1";

std::string sum_of(const Lessons& lessons) {
  ArchiveWriter out;
  out.numbers<std::uint64_t>(lessons.taught);
  out.numbers<std::uint64_t>(lessons.untaught);
  out.numbers<double>(lessons.targets.values);
  out.numbers<std::uint32_t>(lessons.groups);
  for (const Report& report : lessons.reports) {
    out.string(checksum(report.text, checksum(report.patient_id)));
  }
  return checksum(out.bytes());
}

std::string sum_of(const NeuralMethod& method, const Lessons& lessons, std::uint64_t seed) {
  ArchiveWriter out;
  out.string(fmt::to_string(std::tuple(
      seed, name(method.learner), method.cut.value_or(0), method.bidirectional, method.last_state,
      method.subwords, method.min_patients, method.freeze_vectors, method.grid.batch_sizes,
      method.grid.learning_rates, method.epochs, fmt::underlying(method.stop_rule),
      method.patience.value_or(0), method.validation_share, method.oversample,
      lessons.class_weights, lessons.background.value_or(lessons.targets.class_count))));
  for (const auto& preprocessing : method.grid.preprocessings) preprocessing.save(out);
  if (method.word_vectors) method.word_vectors->save(out);
  if (method.checkpoint) {
    save(method.checkpoint->weights, out);
    method.checkpoint->encoder->save(out);
  }
  return checksum(out.bytes());
}

void write(const Validation& scores, ArchiveWriter& out) {
  out.number<double>(scores.accuracy);
  out.number<double>(scores.brier);
}

Validation read_scores(ArchiveReader& in) { return {in.number<double>(), in.number<double>()}; }

FitState read_state(ArchiveReader& in) {
  FitState state{.trial = in.number<std::uint64_t>()};
  state.history.resize(in.count(sizeof(Validation)));
  for (Validation& scores : state.history) scores = read_scores(in);
  state.batch = in.number<std::uint64_t>();
  state.engine = load_weights(in);
  state.best = {in.number<std::uint64_t>(), in.number<std::uint64_t>(), read_scores(in),
                load_weights(in)};
  in.require_end();
  return state;
}

}  // namespace

StateFile::StateFile(const Watch& watch, const Lessons& lessons, const NeuralMethod& method,
                     std::uint64_t seed)
    : path_(watch.state_file), saving_share_(watch.saving_share) {
  if (path_.empty()) return;
  lessons_sum_ = sum_of(lessons);
  settings_sum_ = sum_of(method, lessons, seed);
}

FitState StateFile::load() const {
  if (std::error_code unknown; !std::filesystem::exists(path_, unknown)) return {};
  const auto refusal = [&](std::string_view cause) {
    return Error("{}: {}; name another folder with --resume, or delete this one to start again",
                 path_, cause);
  };
  try {
    const ModelFile file(path_, kind);
    ArchiveReader in = file.content();
    if (in.string() != lessons_sum_) throw refusal("the checkpoint is of other reports or folds");
    if (in.string() != settings_sum_) throw refusal("the checkpoint was made with other settings");
    return read_state(in);
  } catch (const InputError&) {  // Its remedy is for models.
    throw refusal("not a checkpoint that can be read, or a damaged one");
  }
}

void StateFile::save(const FitState& state, const Weights& engine) {
  if (path_.empty()) return;
  const Clock::time_point start = Clock::now();
  ArchiveWriter out;
  out.string(lessons_sum_);
  out.string(settings_sum_);
  out.number<std::uint64_t>(state.trial);
  out.number<std::uint64_t>(state.history.size());
  for (const Validation& scores : state.history) write(scores, out);
  out.number<std::uint64_t>(state.batch);
  neural::save(engine, out);
  out.number<std::uint64_t>(state.best.trial);
  out.number<std::uint64_t>(state.best.epoch);
  write(state.best.scores, out);
  neural::save(state.best.weights, out);
  OutputFile file(path_);
  file.write(seal_model(kind, out));
  file.commit();
  next_save_ = start + duration_cast<Clock::duration>((Clock::now() - start) / saving_share_);
}

bool StateFile::is_due() const { return !path_.empty() && Clock::now() >= next_save_; }

}  // namespace clotscan::models::neural
