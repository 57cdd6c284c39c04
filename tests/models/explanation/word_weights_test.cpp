#include "models/explanation/word_weights.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/report_reader.h"
#include "corpora/rng.h"
#include "models/class_names.h"
#include "models/explanation/passages.h"
#include "models/reader_classifier.h"
#include "models/trained/methods.h"
#include "tests/models/trained/labelled_reports.h"
#include "tests/support/files.h"

namespace clotscan::models {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Its log-odds of "yes" are -1, plus 2 for each "clot" and less 0.5 for each "old".
class Adder final : public ReportClassifier {
 public:
  [[nodiscard]] const ClassifierInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<Worker> worker() const override { return std::make_unique<Sum>(); }

 private:
  struct Sum final : Worker {
    void classify(std::span<const Report> reports, std::vector<Prediction>& predictions) override {
      predictions.clear();
      for (const Report& report : reports) {
        double odds = -1;
        for (std::string_view rest = report.text; !rest.empty(); rest.remove_prefix(1)) {
          if (rest.starts_with("clot")) odds += 2;
          if (rest.starts_with("old")) odds -= 0.5;
        }
        const double yes = 1 / (1 + std::exp(-odds));
        predictions.push_back({.label = yes > 0.5 ? "yes" : "no", .probabilities = {1 - yes, yes}});
      }
    }
  };

  ClassifierInfo info_{.classes = {"no", "yes"}};
};

Explanation explain(const ReportClassifier& model, const std::string& text,
                    const ExplanationOptions& options = {}) {
  return Explainer(model, options, 1).explain(text);
}

auto weighing(const std::vector<double>& weights) {
  std::vector<testing::Matcher<Weight>> each;
  each.reserve(weights.size());
  for (const double weight : weights) {
    each.emplace_back(testing::Field(&Weight::weight, testing::DoubleNear(weight, 0.01)));
  }
  return testing::ElementsAreArray(each);
}

std::vector<Weight> heaviest_first(std::vector<Weight> words) {
  std::ranges::stable_sort(words, std::greater(), &Weight::weight);
  return words;
}

std::vector<std::string_view> words_for(const Explanation& explanation, std::string_view text) {
  std::vector<std::string_view> words;
  for (const Weight& word : explanation.words) {
    if (word.weight > 0) words.push_back(word.span.of(text));
  }
  return words;
}

TEST(WordWeights, AreALinearModelsOwn) {
  const Adder model;
  const std::string text = "An old clot. Nothing else.\nImpression: clot";
  const Explanation own = explain(model, text);
  EXPECT_EQ(own.for_class, "yes");
  EXPECT_THAT(own.sentences, weighing({1.5, 0, 2}));
  EXPECT_THAT(own.words, weighing({0, -0.5, 2, 0, 0, 0, 2}));
  EXPECT_THAT(explain(model, text, {.for_class = 0}).words, weighing({0, 0.5, -2, 0, 0, 0, -2}));
  EXPECT_THAT(explain(model, text, {.words = 1}).words, weighing({0, 2}));
}

TEST(WordWeights, AFindingThatTheImpressionRepeatsShowsInBothPlaces) {
  const ReaderClassifier reader({});
  const std::string text =
      "FINDINGS: The heart is normal. There is a pulmonary embolus. The lungs are clear.\n"
      "IMPRESSION: Pulmonary embolism.";
  const Explanation explanation = explain(reader, text);
  EXPECT_THAT(explanation.sentences, weighing({0, 0.5, 0, 0.5}));
  EXPECT_THAT(words_for(explanation, text), testing::IsSupersetOf({"embolus", "embolism"}));
  EXPECT_THAT(words_for(explanation, text), testing::Not(testing::Contains("heart")));
}

TEST(WordWeights, ANegativeRestsOnItsDenial) {
  const std::string text =
      "The lungs are clear. The heart is normal. It is small. No pulmonary embolism.";
  EXPECT_THAT(words_for(explain(ReaderClassifier({}), text, {.words = 7}), text),
              ElementsAre("No"));
}

TEST(WordWeights, APlantedWordIsTheHeaviestForEveryLearner) {
  LabelledReports set;
  set.add(20, "The lungs are clear. The heart is normal in size.", "plain")
      .add(20, "The lungs are clear. The zebra heart is normal in size.", "planted");
  const std::string text = "The lungs are clear. The heart is zebra normal. No fracture is seen.";
  for (const char* learner : {"hybrid", "rf", "svm", "sgd"}) {
    const TrainedClassifier model = set.train(named_learner(learner));
    const Explanation explanation =
        explain(model, text, {.for_class = find_class("planted", model.info().classes)});
    EXPECT_EQ(heaviest_first(explanation.words).at(0).span.of(text), "zebra") << learner;
  }
}

TEST(WordWeights, RemovingTheHeaviestFlipsMoreAnswersThanRemovingAny) {
  const ReaderClassifier reader({});
  Rng rng(0);
  std::size_t positives = 0;
  std::size_t by_weight = 0;
  std::size_t by_chance = 0;
  for (const Report& report :
       ReportReader({test::source_path("corpora/samples/reports.csv")}).read_all()) {
    Explanation explanation = explain(reader, report.text);
    if (explanation.for_class.empty() || explanation.for_class == "no_vte") continue;
    const auto flips = [&](const std::vector<Weight>& words) {
      std::string text = report.text;
      for (const auto& [span, weight] : std::span(words).first(3)) {
        std::fill(text.begin() + span.begin, text.begin() + span.end, ' ');
      }
      return classify(reader, text).label == explanation.for_class ? 0 : 1;
    };
    ++positives;
    by_weight += flips(heaviest_first(explanation.words));
    rng.shuffle(explanation.words);
    by_chance += flips(explanation.words);
  }
  EXPECT_GT(2 * by_weight, positives);
  EXPECT_GT(by_weight, 2 * by_chance);
}

TEST(WordWeights, ALongReportIsExplainedUpToTheLimit) {
  const ReaderClassifier reader({});
  std::string text;
  for (int i = 0; i < 500; ++i) text += "The lungs are clear. ";
  text += "There is a pulmonary embolus.";
  EXPECT_THAT(words_for(explain(reader, text, {.orders = 2, .words = 50}), text),
              testing::Contains("embolus"));
  text.resize(Explainer::longest_text + 1, ' ');
  EXPECT_EQ(explanation_members(explain(reader, text), text),
            R"("label":"pe_only","probability":null,"class":null,"skipped":"too_long",)"
            R"("words":[],"sentences":[])");
}

TEST(WordWeights, WhatCannotBeReadHasNone) {
  const Explanation explanation = explain(ReaderClassifier({}), " ");
  EXPECT_THAT(explanation.words, IsEmpty());
  EXPECT_THAT(explanation_members(explanation, " "),
              testing::HasSubstr(R"("skipped":"empty_text")"));
}

TEST(WordWeights, PositionsAreInCodePoints) {
  const std::string text = "🫁 혈전 clot";
  EXPECT_THAT(explanation_members(explain(Adder(), text), text),
              testing::HasSubstr(
                  R"({"word":"혈전","start":2,"end":4,"weight":0},{"word":"clot","start":5,)"));
}

RC_GTEST_PROP(Passages, HoldTheirWordsInOrder, ()) {
  const std::vector<std::string> parts{"No", "clot", ". ", " ",    "\r\n", ":",  "½", "ﬁ",  "é",
                                       "혈", "́",     "…",  "<br>", "\xFF", "㎝", "(", "血", "7"};
  std::string text;
  for (const std::string& part :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(parts))) {
    text += part;
  }
  const std::vector<Passage> passages = split_into_passages(text, {}, 3);
  RC_ASSERT(passages.size() <= 3U);
  std::size_t at = 0;
  for (const Passage& passage : passages) {
    RC_ASSERT(passage.span.begin == passage.words.at(0).begin);
    for (const nlp::Span word : passage.words) {
      RC_ASSERT(at <= word.begin && word.begin < word.end && word.end <= passage.span.end);
      at = word.end;
    }
    at = passage.span.end;
  }
  RC_ASSERT(at <= text.size());
}

}  // namespace
}  // namespace clotscan::models
