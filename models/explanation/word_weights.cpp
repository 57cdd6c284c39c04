// Leaving out one word of a whole report shows nothing where the impression repeats the finding.
// So sentences get sampled Shapley values first, and a word is then left out twice: from the whole
// report, and from the part of it in which its sentence made the most difference.
#include "models/explanation/word_weights.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "corpora/rng.h"
#include "models/explanation/passages.h"

namespace clotscan::models {
namespace {

using Kept = std::uint64_t;  // A bit for each passage.
constexpr std::size_t most_passages = 63;
constexpr Kept only(std::size_t passage) { return Kept{1} << passage; }

// Stands in for what is left of a report when that is too little to be read.
constexpr std::string_view blank_report = "Report.";

// A report with some of its passages, and perhaps without one word.
struct Trial {
  Kept kept = 0;
  nlp::Span word;
};

// Tells how strongly the classifier holds to one class for parts of one report.
class Judge {
 public:
  using Classify = std::function<void(std::span<const Report>, std::vector<Prediction>&)>;

  Judge(Classify classify, std::string_view text, std::span<const Passage> passages,
        std::size_t target, std::string_view label)
      : classify_(std::move(classify)),
        text_(text),
        passages_(passages),
        target_(target),
        label_(label) {
    const Report blank{.text = std::string(blank_report)};
    classify_({&blank, 1}, predictions_);
    blank_ = strength(predictions_.front());
  }

  std::vector<double> strengths(std::span<const Trial> trials) {
    constexpr std::size_t batch_size = 64;
    std::vector<double> values;
    std::vector<Report> batch;
    while (values.size() < trials.size()) {
      batch.resize(std::min(batch_size, trials.size() - values.size()));
      for (std::size_t i = 0; i < batch.size(); ++i)
        batch[i].text = text_of(trials[values.size() + i]);
      classify_(batch, predictions_);
      for (const Prediction& prediction : predictions_) values.push_back(strength(prediction));
    }
    return values;
  }

 private:
  [[nodiscard]] double strength(const Prediction& prediction) const {
    // Differences between near certainties say little, and a forest's are infinite.
    constexpr double least = 1e-4;
    if (prediction.label.empty()) return blank_;
    if (prediction.probabilities.empty()) return prediction.label == label_ ? 1 : 0;
    const double probability = prediction.probabilities[target_];
    return std::log((probability + least) / (1 - probability + least));
  }

  // What stands between passages stays, so that lines keep their places.
  [[nodiscard]] std::string text_of(const Trial& trial) const {
    std::string text;
    std::size_t at = 0;
    for (std::size_t i = 0; i < passages_.size(); ++i) {
      nlp::Span gone = passages_[i].span;
      if ((trial.kept & only(i)) != 0) {
        if (trial.word.empty() || trial.word.begin < gone.begin || trial.word.end > gone.end)
          continue;
        gone = trial.word;
        // Two spaces in a row would be a gap between columns.
        if (gone.end < passages_[i].span.end && text_[gone.end] == ' ') ++gone.end;
      }
      text += text_.substr(at, gone.begin - at);
      at = gone.end;
    }
    return text += text_.substr(at);
  }

  Classify classify_;
  std::string_view text_;
  std::span<const Passage> passages_;
  std::size_t target_;
  std::string_view label_;
  double blank_ = 0;
  std::vector<Prediction> predictions_;
};

struct Share {
  double weight = 0;
  Kept setting = 0;  // The passages, itself among them, with which it made the most difference.
  double difference = 0;
};

std::vector<Share> shapley_shares(Judge& judge, std::size_t count,
                                  const ExplanationOptions& options) {
  struct Step {
    std::size_t added;
    Kept kept;
  };
  Rng rng(options.seed);
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::vector<Step> steps;
  std::map<Kept, std::size_t> places{{0, 0}};
  std::vector<Trial> trials{{}};
  for (std::size_t round = 0; round < options.orders; ++round) {
    // With each order reversed too, either of two passages that say the same comes first as often.
    if (round % 2 == 0) rng.shuffle(order);
    std::ranges::reverse(order);
    Kept kept = 0;
    for (const std::size_t passage : order) {
      steps.push_back({passage, kept |= only(passage)});
      if (places.emplace(kept, trials.size()).second) trials.push_back({.kept = kept});
    }
  }
  const std::vector<double> strengths = judge.strengths(trials);
  const auto difference = [&](const Step& step) {
    return strengths[places[step.kept]] - strengths[places[step.kept & ~only(step.added)]];
  };
  std::vector<Share> shares(count);
  for (const Step& step : steps) {
    shares[step.added].weight += difference(step) / static_cast<double>(options.orders);
  }
  for (const Step& step : steps) {
    Share& share = shares[step.added];
    const double made = difference(step) * (share.weight < 0 ? -1 : 1);
    if (made > share.difference) share = {share.weight, step.kept, made};
  }
  return shares;
}

// The weightiest passage, and the next ones while they fit. The reader's findings come early
// however little they weigh, since "No embolus" adds nothing to a negative, and its "No" decides.
std::vector<std::size_t> passages_to_open(std::span<const Passage> passages,
                                          std::span<const Share> shares, std::size_t words) {
  std::vector<std::size_t> chosen(passages.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) {
    return std::pair(std::abs(shares[i].weight), passages[i].has_finding);
  });
  const auto weightiest = std::min<std::ptrdiff_t>(2, std::ssize(chosen));
  std::stable_partition(chosen.begin() + weightiest, chosen.end(),
                        [&](std::size_t i) { return passages[i].has_finding; });
  std::size_t count = 0;
  for (std::size_t spent = 0; count < chosen.size(); ++count) {
    spent += passages[chosen[count]].words.size();
    if (count > 0 && spent > words) break;
  }
  chosen.resize(count);
  std::ranges::sort(chosen);
  return chosen;
}

void weigh_words(Judge& judge, const Passage& passage, std::span<const Kept> settings,
                 std::vector<Weight>& words) {
  std::vector<Trial> trials;
  for (const Kept kept : settings) trials.push_back({.kept = kept});
  for (const nlp::Span word : passage.words) {
    for (const Kept kept : settings) trials.push_back({kept, word});
  }
  const std::vector<double> strengths = judge.strengths(trials);
  std::size_t next = settings.size();
  for (const nlp::Span word : passage.words) {
    double lost = 0;
    for (std::size_t i = 0; i < settings.size(); ++i) lost += strengths[i] - strengths[next++];
    words.push_back({word, lost / static_cast<double>(settings.size())});
  }
}

}  // namespace

ExplanationOptions ExplanationOptions::suiting(const ClassifierInfo& classifier) {
  return classifier.splits_batches ? ExplanationOptions{.orders = 4, .words = 50}
                                   : ExplanationOptions{};
}

Explainer::Explainer(const ReportClassifier& classifier, const ExplanationOptions& options,
                     std::size_t threads)
    : info_(classifier.info()), options_(options), workers_(classifier, threads) {}

Explanation Explainer::explain(const std::string& text, std::size_t worker) {
  const Judge::Classify classify = std::bind_front(&Workers::classify, &workers_, worker);
  const Report report{.text = text};
  std::vector<Prediction> predictions;
  classify({&report, 1}, predictions);
  Explanation made{.prediction = std::move(predictions.front())};
  if (made.prediction.label.empty() || text.size() > longest_text) return made;

  const std::size_t target = options_.for_class.value_or(
      std::ranges::find(info_.classes, made.prediction.label) - info_.classes.begin());
  made.for_class = info_.classes.at(target);
  const std::vector<Passage> passages =
      split_into_passages(text, made.prediction.reading, most_passages);
  Judge judge(classify, text, passages, target, made.for_class);
  const std::vector<Share> shares = shapley_shares(judge, passages.size(), options_);
  for (std::size_t i = 0; i < passages.size(); ++i) {
    made.sentences.push_back({passages[i].span, shares[i].weight});
  }
  for (const std::size_t i : passages_to_open(passages, shares, options_.words)) {
    std::vector<Kept> settings{only(passages.size()) - 1};
    if (shares[i].setting != 0 && shares[i].setting != settings[0])
      settings.push_back(shares[i].setting);
    weigh_words(judge, passages[i], settings, made.words);
  }
  return made;
}

}  // namespace clotscan::models
