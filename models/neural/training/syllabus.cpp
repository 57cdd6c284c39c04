#include "models/neural/training/syllabus.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "models/neural/training/blueprint.h"

namespace clotscan::models::neural {
namespace {

constexpr std::uint64_t filled_one_in = 6;
constexpr double surely_background = 0.9;
// A few reports repeated without limit would only be learnt by heart.
constexpr std::size_t most_repeats = 20;
// For a class with no report: never given, yet near enough to zero to be added in 32 bits.
constexpr double lowest_logit = -30;

// They join to the text again. A line break alone may be a wrap, and ends no sentence.
std::vector<std::string_view> sentences_of(std::string_view text) {
  std::vector<std::string_view> sentences;
  std::size_t start = 0;
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i - 1] != '.' || (text[i] != ' ' && text[i] != '\n')) continue;
    sentences.push_back(text.substr(start, i - start));
    start = i;
  }
  sentences.push_back(text.substr(start));
  return sentences;
}

}  // namespace

Syllabus::Syllabus(const Lessons& lessons, const NeuralMethod& method, std::size_t background,
                   Rng rng)
    : lessons_(lessons),
      most_fillers_(habits_of(method.learner).most_fillers),
      has_memory_(method.learner == NeuralLearner::lstm) {
  std::vector<std::uint32_t> groups;
  for (std::size_t i = 0; i < lessons.taught.size(); ++i) {
    labels_.push_back(learners::most_probable(lessons.targets.row(i)));
    groups.push_back(lessons.groups[lessons.taught[i]]);
  }
  split_ = train_test_split(labels_, groups, method.validation_share, rng);
  if (split_.train.empty() || split_.test.empty()) {
    throw InputError(
        "too few labelled reports, or patients, to set some aside for early stopping; label more, "
        "raise --validation-share, or use --learner hybrid");
  }

  const std::vector<std::size_t> sizes = class_sizes(split_.train);
  for (const std::size_t size : sizes) {
    const bool repeats = method.oversample && size > 0;
    repeats_.push_back(repeats ? std::min(std::ranges::max(sizes) / size, most_repeats) : 1);
  }
  // A cut could leave nothing but the filler.
  if (method.cut) return;
  for (const std::size_t i : split_.train) {
    if (lessons.targets.row(i)[background] >= surely_background) fillers_.push_back(i);
  }
}

std::vector<std::size_t> Syllabus::epoch(Rng rng) const {
  std::vector<std::size_t> order;
  for (const std::size_t i : split_.train) order.insert(order.end(), repeats_[labels_[i]], i);
  rng.shuffle(order);
  return order;
}

std::string_view Syllabus::text(std::size_t lesson) const {
  return lessons_.reports[lessons_.taught[lesson]].text;
}

std::string Syllabus::text_with_filler(std::size_t lesson, Rng& rng) const {
  if (fillers_.empty() || rng.below(filled_one_in) > 0) return std::string(text(lesson));
  // 1, 2, 4 and so on, equally often.
  const std::size_t count = std::size_t{1} << rng.below(std::bit_width(most_fillers_));
  if (has_memory_ && rng.below(2) == 0) {
    return with_refrain(text(lesson), count * text(fillers_[rng.below(fillers_.size())]).size(),
                        rng);
  }
  const std::size_t place = rng.below(count + 1);
  std::string joined;
  for (std::size_t i = 0; i <= count; ++i) {
    joined += text(i == place ? lesson : fillers_[rng.below(fillers_.size())]);
    joined += '\n';
  }
  return joined;
}

// An LSTM that is shown only whole reports lets normal sentences add up until the next heading, and
// is then deaf to a finding. So a few of them come again and again, between the report's own.
std::string Syllabus::with_refrain(std::string_view report, std::size_t length, Rng& rng) const {
  std::string refrain;
  for (std::size_t left = 1 + rng.below(4); left > 0; --left) {
    const auto sentences = sentences_of(text(fillers_[rng.below(fillers_.size())]));
    refrain.append(" ").append(sentences[rng.below(sentences.size())]);
  }
  const auto sentences = sentences_of(report);
  std::string joined;
  for (const std::string_view sentence : sentences) {
    for (std::size_t size = 0; size < length / sentences.size(); size += refrain.size()) {
      joined += refrain;
    }
    joined.append(" ").append(sentence);
  }
  return joined;
}

std::vector<float> Syllabus::target(std::size_t lesson) const {
  std::vector<float> target;
  for (const double probability : lessons_.targets.row(lesson)) {
    target.push_back(static_cast<float>(probability * class_weight(target.size())));
  }
  return target;
}

std::vector<float> Syllabus::prior_logits() const {
  std::vector<double> mass(repeats_.size());
  for (const std::size_t i : epoch(Rng(0))) {
    std::ranges::transform(mass, target(i), mass.begin(), std::plus());
  }
  const double most = std::ranges::max(mass);
  std::vector<float> logits;
  logits.reserve(mass.size());
  for (const double own : mass) {
    logits.push_back(static_cast<float>(std::max(std::log(own / most), lowest_logit)));
  }
  return logits;
}

Validation Syllabus::judge(std::span<const float> logits) const {
  double right = 0;
  double error = 0;
  double weights = 0;
  for (const std::size_t i : split_.test) {
    const auto target = lessons_.targets.row(i);
    std::vector<double> given(logits.data(), logits.data() + target.size());
    logits = logits.subspan(target.size());
    learners::softmax(given);
    right += learners::most_probable(given) == labels_[i] ? 1 : 0;
    const double weight = class_weight(labels_[i]) * static_cast<double>(repeats_[labels_[i]]);
    weights += weight;
    for (std::size_t label = 0; label < target.size(); ++label) {
      error += weight * std::pow(given[label] - target[label], 2);
    }
  }
  return {.accuracy = right / static_cast<double>(split_.test.size()), .brier = error / weights};
}

double Syllabus::guessing() const {
  return static_cast<double>(std::ranges::max(class_sizes(split_.test))) /
         static_cast<double>(split_.test.size());
}

double Syllabus::class_weight(std::size_t label) const {
  return lessons_.class_weights.empty() ? 1 : lessons_.class_weights[label];
}

std::vector<std::size_t> Syllabus::class_sizes(std::span<const std::size_t> lessons) const {
  std::vector<std::size_t> sizes(lessons_.targets.class_count);
  for (const std::size_t i : lessons) ++sizes[labels_[i]];
  return sizes;
}

}  // namespace clotscan::models::neural
