#include "tools/cli/train_progress.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "corpora/error.h"
#include "tools/cli/rough_time.h"

namespace clotscan::cli {
namespace {

namespace fs = std::filesystem;
using models::neural::Position;
using models::neural::Trial;
using models::neural::Validation;

std::string describe_scores(const Validation& scores) {
  return fmt::format("validation accuracy {:.3f}, Brier score {:.4f}", scores.accuracy,
                     scores.brier);
}

std::string describe_trial(const Trial& trial) {
  const auto [lowercase, lemmatise, stem] = trial.preprocessing;
  return fmt::format("--batch-size {} --learning-rate {}{}{}{}", trial.batch_size,
                     trial.learning_rate, lowercase ? "" : " --keep-case",
                     lemmatise ? " --lemmatise" : "", stem ? " --stem" : "");
}

}  // namespace

TrainProgress::~TrainProgress() {
  if (!files_.empty()) rmdir(folder_.c_str());  // It stays if anything is in it.
}

void TrainProgress::expect(std::size_t models, std::vector<std::string> classes) {
  models_ = models;
  begun_ = 0;
  classes_ = std::move(classes);
  bar_.emplace(/*results=*/"");
}

void TrainProgress::begin_model(std::string name) {
  model_ = std::move(name);
  ++begun_;
  timed_batches_ = 0;
  show(0, 1);
}

void TrainProgress::show(std::uint64_t done, std::uint64_t total) {
  constexpr std::uint64_t steps = 100;
  bar_->show(model_, (steps * (begun_ - 1)) + (steps * done / std::max<std::uint64_t>(total, 1)),
             steps * models_);
}

models::neural::Watch TrainProgress::watch(std::size_t epochs) {
  next_line_ = Clock::now() + between_lines;
  return {.state_file = next_state_file(),
          .on_background =
              [this](std::size_t background) {
                print(
                    fmt::format("{}: a report that says nothing is taken to be '{}'; --background "
                                "names another class",
                                model_, classes_[background]));
              },
          .on_batch = [this, epochs](const Position& at) { on_batch(at, epochs); },
          .on_epoch =
              [this](const Position& at, const Validation& scores) {
                print(fmt::format("{}: {}", describe(at), describe_scores(scores)));
              },
          .on_choice =
              [this](const Trial& trial, std::size_t epoch, const Validation& scores) {
                print(fmt::format("{}: kept epoch {} of {}, with {}", model_, epoch + 1,
                                  describe_trial(trial), describe_scores(scores)));
              },
          .on_guessing =
              [this] {
                print(
                    fmt::format("{}: it does no better than always giving the commonest class; "
                                "label more reports, train longer, or use --learner hybrid",
                                model_));
              }};
}

void TrainProgress::finish() {
  bar_.reset();
  for (const fs::path& file : files_) fs::remove(file);
}

std::string TrainProgress::next_state_file() {
  if (folder_.empty()) return {};
  if (mkdir(folder_.c_str(), S_IRWXU) != 0) {
    const std::error_code error(errno, std::generic_category());
    if (std::error_code unknown; !fs::is_directory(folder_, unknown)) {
      throw OutputError(
          "{}: cannot make a folder for the progress ({}); name another with --resume",
          folder_.string(), error.message());
    }
  }
  files_.push_back(folder_ / fmt::format("net-{}.state", files_.size() + 1));
  if (fs::exists(files_.back())) {
    print(fmt::format("{}: resuming from {}", model_, files_.back().string()));
  } else if (files_.size() == 1) {
    print(fmt::format("If interrupted, the same command resumes from {}.", folder_.string()));
  }
  return files_.back();
}

std::string TrainProgress::describe(const Position& at) const {
  const std::string trial =
      at.trials > 1 ? fmt::format(", trial {} of {}", at.trial + 1, at.trials) : "";
  return fmt::format("{}{}, epoch {}", model_, trial, at.epoch + 1);
}

// Early stopping cannot be foreseen, so only the epoch's end is estimated; the rest is a bound.
void TrainProgress::on_batch(const Position& at, std::size_t epochs) {
  const Clock::time_point now = Clock::now();
  if (timed_batches_ == 0 || (at.epoch == 0 && at.batch == 1)) {
    start_ = now;
    timed_batches_ = 1;
    return;
  }
  const double pace =
      std::chrono::duration<double>(now - start_).count() / static_cast<double>(timed_batches_++);
  if (!bar_->is_visible() && now < next_line_) return;

  const std::size_t later_trials =
      ((models_ - std::min(begun_, models_)) * at.trials) + at.trials - at.trial - 1;
  const std::size_t in_epoch = at.batches - at.batch;
  const std::size_t in_all = in_epoch + (((later_trials + 1) * epochs - at.epoch - 1) * at.batches);
  const std::string status = fmt::format("{}: {} left, {} at most in all", describe(at),
                                         rough_time(pace * static_cast<double>(in_epoch)),
                                         rough_time(pace * static_cast<double>(in_all)));
  if (bar_->is_visible()) {
    bar_->show(status, at.batch, at.batches);
  } else {
    print(status);
    next_line_ = now + between_lines;
  }
}

void TrainProgress::print(const std::string& line) {
  bar_.emplace(/*results=*/"");  // The old one erases itself.
  fmt::print(stderr, "{}\n", line);
}

}  // namespace clotscan::cli
