#include "models/neural/bert/scorer.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <mutex>
#include <optional>
#include <utility>

#include "corpora/parallel.h"
#include "models/neural/bert/transformer.h"

namespace clotscan::models::neural {
namespace {

// A report whose two best logits are closer than this in 8 bits is read again in 32.
constexpr double close_call = 0.3;
// Enough rows to make reading the weights from memory a small part of the work.
constexpr std::size_t group_tokens = 512;

// The windows of several reports.
struct Windows {
  std::vector<Window> all;
  std::vector<std::size_t> starts{0};  // Each report's first, and then the end.

  [[nodiscard]] std::size_t report_count() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const Window> of(std::size_t report) const {
    return std::span(all).subspan(starts[report], starts[report + 1] - starts[report]);
  }
  void add(std::span<const Window> report) {
    all.insert(all.end(), report.begin(), report.end());
    starts.push_back(all.size());
  }
};

// Where each group of windows starts, and then the end.
std::vector<std::size_t> group_starts(std::span<const Window> windows) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0, tokens = 0; i < windows.size(); ++i) {
    tokens += windows[i].size();
    if (tokens < group_tokens && i + 1 < windows.size()) continue;
    starts.push_back(i + 1);
    tokens = 0;
  }
  return starts;
}

bool is_close_call(std::span<const double> logits) {
  const double best = std::ranges::max(logits);
  return std::ranges::count_if(logits, [&](double logit) { return best - logit < close_call; }) > 1;
}

Dense head_layer(const BertClassifier& model, const std::string& name, std::size_t outputs) {
  return {tensor_of_shape(model.weights, name + ".weight", {outputs, model.config.hidden}),
          tensor_of_shape(model.weights, name + ".bias", {outputs}), model.config.hidden};
}

std::size_t count_classes(const Weights& weights) {
  const auto bias = weights.find("classifier.bias");
  return bias == weights.end() ? 0 : bias->second.values.size();
}

class BertScorer final : public Scorer {
 public:
  explicit BertScorer(BertClassifier model)
      : model_(std::move(model)),
        transformer_(model_.config, model_.weights,
                     model_.int8 ? Precision::int8 : Precision::fp32),
        pooler_(head_layer(model_, "pooler.dense", model_.config.hidden)),
        classifier_(head_layer(model_, "classifier", count_classes(model_.weights))) {
    const Windowing& windowing = model_.windowing;
    if (windowing.tokens < 3 || windowing.tokens > model_.config.max_tokens()) {
      throw InputError("the model reads 3 to {} tokens at a time, and not {}",
                       model_.config.max_tokens(), windowing.tokens);
    }
    if (model_.encoder->size() > model_.config.vocabulary) {
      throw InputError("the tokeniser has {} tokens, and the model only {}", model_.encoder->size(),
                       model_.config.vocabulary);
    }
    if (windowing.background >= classifier_.outputs()) {
      throw InputError("the model's background class is not among its classes");
    }
  }

  [[nodiscard]] std::size_t class_count() const override { return classifier_.outputs(); }
  [[nodiscard]] bool splits_batches() const override { return true; }
  [[nodiscard]] std::unique_ptr<Batch> batch() const override {
    return std::make_unique<BertBatch>(*this);
  }

  void save(ArchiveWriter& out) const override {
    out.string(bert_scorer_kind);
    for_each_size(model_, [&](std::size_t size) { out.number<std::uint64_t>(size); });
    out.number<float>(model_.config.norm_epsilon);
    out.flag(model_.windowing.cut);
    out.flag(model_.int8);
    model_.encoder->save(out);
    neural::save(model_.weights, out);
  }

  // In the order of the file.
  static void for_each_size(auto& model, const auto& visit) {
    auto& config = model.config;
    for (auto* size : {&config.vocabulary, &config.hidden, &config.layers, &config.heads,
                       &config.intermediate, &config.positions, &config.first_position,
                       &config.token_types, &model.windowing.tokens, &model.windowing.background}) {
      visit(*size);
    }
  }

 private:
  class BertBatch final : public Batch {
   public:
    explicit BertBatch(const BertScorer& scorer) : scorer_(scorer) {}

    void set_threads(std::size_t threads) override { threads_ = std::max<std::size_t>(threads, 1); }
    void add(const ReadReport& report) override {
      const BertClassifier& model = scorer_.model_;
      windows_.add(split_into_windows(report.text, *model.encoder, model.windowing));
    }
    learners::Probabilities finish() override {
      return scorer_.score(std::exchange(windows_, {}), threads_);
    }

   private:
    const BertScorer& scorer_;
    std::size_t threads_ = 1;
    Windows windows_;
  };

  [[nodiscard]] learners::Probabilities score(const Windows& windows, std::size_t threads) const {
    std::vector<double> scores = report_logits(transformer_, windows, threads);
    const auto row = [&](std::vector<double>& rows, std::size_t i) {
      return std::span(rows).subspan(i * class_count(), class_count());
    };
    std::vector<std::size_t> close;
    Windows again;
    for (std::size_t i = 0; model_.int8 && i < windows.report_count(); ++i) {
      if (!is_close_call(row(scores, i))) continue;
      close.push_back(i);
      again.add(windows.of(i));
    }
    if (!close.empty()) {
      std::vector<double> exact = report_logits(exact_transformer(), again, threads);
      for (std::size_t i = 0; i < close.size(); ++i) {
        std::ranges::copy(row(exact, i), row(scores, close[i]).begin());
      }
    }
    for (std::size_t i = 0; i < windows.report_count(); ++i) learners::softmax(row(scores, i));
    return {class_count(), std::move(scores)};
  }

  // Made when first needed, since it takes as much memory again as the weights.
  [[nodiscard]] const Transformer& exact_transformer() const {
    std::call_once(exact_made_,
                   [&] { exact_.emplace(model_.config, model_.weights, Precision::fp32); });
    return *exact_;
  }

  // For each report and class, the greatest lead over the background class in any window.
  [[nodiscard]] std::vector<double> report_logits(const Transformer& transformer,
                                                  const Windows& windows,
                                                  std::size_t threads) const {
    const std::size_t classes = class_count();
    std::vector<float> memory(windows.all.size() * Dense::padded(classes));
    const Rows<float> logits{memory.data(), windows.all.size(), Dense::padded(classes)};
    const std::vector<std::size_t> starts = group_starts(windows.all);
    const std::size_t groups = starts.size() - 1;
    // With fewer groups than threads, as for one report, the threads share a group.
    parallel_for(groups, threads, [&](std::size_t group, std::size_t /*worker*/) {
      const std::size_t count = starts[group + 1] - starts[group];
      const auto states =
          transformer.first_states(std::span(windows.all).subspan(starts[group], count),
                                   std::max<std::size_t>(threads / groups, 1));
      classify(states, logits.part(starts[group], count));
    });

    std::vector<double> leads(windows.report_count() * classes, learners::ruled_out);
    for (std::size_t report = 0; report < windows.report_count(); ++report) {
      for (std::size_t i = windows.starts[report]; i < windows.starts[report + 1]; ++i) {
        for (std::size_t c = 0; c < classes; ++c) {
          double& lead = leads[(report * classes) + c];
          lead = std::max<double>(lead, logits[i][c] - logits[i][model_.windowing.background]);
        }
      }
    }
    return leads;
  }

  void classify(std::span<const float> states, Rows<float> logits) const {
    const std::size_t hidden = model_.config.hidden;
    std::vector<float> memory(logits.count * Dense::padded(hidden));
    const Rows<float> pooled{memory.data(), logits.count, Dense::padded(hidden)};
    pooler_.apply({states.data(), logits.count, hidden}, pooled);
    for (float& value : memory) value = std::tanh(value);
    classifier_.apply(pooled, logits);
  }

  BertClassifier model_;
  Transformer transformer_;
  Dense pooler_;
  Dense classifier_;
  mutable std::once_flag exact_made_;
  mutable std::optional<Transformer> exact_;
};

}  // namespace

std::unique_ptr<const Scorer> bert_scorer(BertClassifier model) {
  return std::make_unique<BertScorer>(std::move(model));
}

std::unique_ptr<const Scorer> load_bert_scorer(ArchiveReader& in) {
  BertClassifier model;
  BertScorer::for_each_size(model, [&](std::size_t& size) { size = in.number<std::uint64_t>(); });
  model.config.norm_epsilon = in.number<float>();
  model.windowing.cut = in.flag();
  model.int8 = in.flag();
  model.encoder = nlp::load_subword_encoder(in);
  model.weights = load_weights(in);
  try {
    return bert_scorer(std::move(model));
  } catch (const InputError& error) {
    in.refuse(error.what());
  }
}

}  // namespace clotscan::models::neural
