#include "models/neural/training/fit.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "models/neural/training/background.h"
#include "models/neural/training/blueprint.h"
#include "models/neural/training/state_file.h"
#include "models/neural/training/stopping.h"
#include "models/neural/training/syllabus.h"

namespace clotscan::models::neural {
namespace {

// Each draw has a stream of its own, so that training can go on from any batch.
enum class Draw : std::uint8_t { split, weights, order, batch };

Rng stream(std::uint64_t seed, Draw draw, std::uint64_t number = 0) {
  return Rng(Rng(seed, static_cast<std::uint64_t>(draw))(), number);
}

std::vector<Trial> trials_of(const NeuralMethod& method) {
  std::vector<double> rates = method.grid.learning_rates;
  if (rates.empty()) rates.push_back(habits_of(method.learner).learning_rate);
  std::vector<Trial> trials;
  for (const embeddings::Preprocessing preprocessing : method.grid.preprocessings) {
    for (const std::size_t batch_size : method.grid.batch_sizes) {
      for (const double rate : rates) trials.push_back({preprocessing, batch_size, rate});
    }
  }
  return trials;
}

class Fit {
 public:
  Fit(const Lessons& lessons, const NeuralMethod& method, learners::Run run, const Watch& watch)
      : lessons_(lessons),
        method_(method),
        run_(run),
        watch_(watch),
        trials_(trials_of(method)),
        background_(lessons.background ? *lessons.background
                                       : find_background(lessons, run.threads)),
        syllabus_(lessons, method, background_, stream(run.seed, Draw::split)),
        stopping_{method.stop_rule, method.patience.value_or(habits_of(method.learner).patience),
                  syllabus_.guessing()},
        file_(watch, lessons, method, run.seed),
        state_(file_.load()) {}

  std::unique_ptr<const Scorer> finish() && {
    if (!lessons_.background && watch_.on_background) watch_.on_background(background_);
    while (state_.trial < trials_.size()) {
      run_trial(trials_[state_.trial]);
      state_ = {.trial = state_.trial + 1, .best = std::move(state_.best)};
      file_.save(state_, {});
    }
    FitState::Best& best = state_.best;
    const Trial& chosen = trials_.at(best.trial);
    if (watch_.on_choice) watch_.on_choice(chosen, best.epoch, best.scores);
    if (watch_.on_guessing && best.scores.accuracy <= stopping_.guessing) watch_.on_guessing();
    const auto blueprint = blueprint_of(chosen);
    best.weights.merge(first_weights(*blueprint));  // Adds the frozen ones.
    return blueprint->scorer(std::move(best.weights));
  }

 private:
  [[nodiscard]] std::unique_ptr<Blueprint> blueprint_of(const Trial& trial) const {
    return method_.learner == NeuralLearner::bert
               ? bert_blueprint(method_, background_)
               : net_blueprint(method_, lessons_, trial.preprocessing, run_.threads);
  }

  // Starting from the classes' shares spares the epochs that would go on learning them.
  [[nodiscard]] Weights first_weights(const Blueprint& blueprint) const {
    Weights weights =
        blueprint.first_weights(lessons_.targets.class_count, stream(run_.seed, Draw::weights));
    weights.at("classifier.bias").values = syllabus_.prior_logits();
    return weights;
  }

  void run_trial(const Trial& trial) {
    const auto blueprint = blueprint_of(trial);
    const auto engine = open_engine(blueprint->architecture(), first_weights(*blueprint),
                                    method_.device, run_.threads);
    if (!state_.engine.empty()) engine->restore(std::exchange(state_.engine, {}));
    while (state_.history.size() < method_.epochs && !stopping_.should_stop(state_.history)) {
      const Position end = run_epoch(trial, *blueprint, *engine);
      const Validation scores = validate(*blueprint, *engine);
      if (state_.best.weights.empty() || stopping_.is_better(scores, state_.best.scores)) {
        state_.best = {end.trial, end.epoch, scores, engine->learnt_weights()};
      }
      state_.history.push_back(scores);
      state_.batch = 0;
      if (watch_.on_epoch) watch_.on_epoch(end, scores);
    }
  }

  Position run_epoch(const Trial& trial, Blueprint& blueprint, Engine& engine) {
    const auto order = syllabus_.epoch(stream(run_.seed, Draw::order, state_.history.size()));
    const auto warm_up = static_cast<double>(habits_of(method_.learner).warm_up_steps);
    Position at{.trial = state_.trial,
                .trials = trials_.size(),
                .epoch = state_.history.size(),
                .batch = state_.batch,
                .batches = (order.size() + trial.batch_size - 1) / trial.batch_size};
    while (at.batch < at.batches) {
      const std::size_t step = (at.epoch * at.batches) + at.batch;
      Rng rng = stream(run_.seed, Draw::batch, step);
      std::vector<Example> batch;
      for (const std::size_t lesson : order | std::views::drop(at.batch * trial.batch_size) |
                                          std::views::take(trial.batch_size)) {
        batch.push_back(
            {blueprint.windows(syllabus_.text_with_filler(lesson, rng)), syllabus_.target(lesson)});
      }
      const double warmth = std::min(1.0, static_cast<double>(step + 1) / warm_up);
      engine.learn(batch, trial.learning_rate * warmth, rng());
      state_.batch = ++at.batch;
      if (file_.is_due()) file_.save(state_, engine.state());
      if (watch_.on_batch) watch_.on_batch(at);
    }
    return at;
  }

  Validation validate(Blueprint& blueprint, Engine& engine) const {
    std::vector<Example> examples;
    for (const std::size_t lesson : syllabus_.validation()) {
      examples.push_back({blueprint.windows(syllabus_.text(lesson))});
    }
    return syllabus_.judge(engine.logits(examples));
  }

  const Lessons& lessons_;
  const NeuralMethod& method_;
  learners::Run run_;
  const Watch& watch_;
  std::vector<Trial> trials_;
  std::size_t background_;
  Syllabus syllabus_;
  Stopping stopping_;
  StateFile file_;
  FitState state_;
};

}  // namespace

std::unique_ptr<const Scorer> fit_neural(const Lessons& lessons, const NeuralMethod& method,
                                         learners::Run run, const Watch& watch) {
  return Fit(lessons, method, run, watch).finish();
}

}  // namespace clotscan::models::neural
