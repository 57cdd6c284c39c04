// Training through LibTorch, and our own inference against LibTorch's.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "embeddings/word_vectors.h"
#include "models/neural/nets/scorer.h"
#include "models/neural/training/background.h"
#include "models/neural/training/stopping.h"
#include "models/neural/training/syllabus.h"
#include "tests/models/neural/training/tiny_checkpoint.h"
#include "tests/models/trained/labelled_reports.h"
#include "tests/support/files.h"

namespace clotscan::models::neural {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

const std::string normal = "lungs clear. ";
const std::string clot = "femoral thrombus. ";
const std::string embolus = "saddle embolus. ";

std::string times(std::size_t count, const std::string& text) {
  return fmt::to_string(fmt::join(std::vector(count, text), ""));
}

// Classes 0, 1 and 2 have reports; class 3 has none.
struct Course {
  explicit Course(const std::vector<std::size_t>& sizes = {16, 12, 12}) {
    const std::vector<std::string> texts{normal, normal + clot, embolus + normal};
    for (std::size_t label = 0; label < sizes.size(); ++label) {
      labelled.add(sizes[label], texts[label], "");
      for (std::size_t i = 0; i < 4 * sizes[label]; ++i) targets.push_back(i % 4 == label ? 1 : 0);
    }
    taught.resize(labelled.reports.size());
    std::iota(taught.begin(), taught.end(), 0);
    groups = link_reports(labelled.reports);
  }

  [[nodiscard]] Lessons lessons() const {
    return {labelled.reports, groups, taught, {4, targets}, {}, class_weights, 0};
  }

  LabelledReports labelled;
  std::vector<std::uint32_t> groups;
  std::vector<std::size_t> taught;
  std::vector<double> targets;
  std::vector<double> class_weights;
};

NeuralMethod quick(NeuralLearner learner, std::size_t epochs) {
  NeuralMethod method{.learner = learner,
                      .grid = {.batch_sizes = {8}, .learning_rates = {0.01}},
                      .epochs = epochs,
                      .stop_rule = StopRule::never};
  if (learner == NeuralLearner::bert) {
    method.checkpoint = tiny_checkpoint(
        {".", "lungs", "clear", "femoral", "thrombus", "saddle", "embolus", "signed", "by"});
    method.int8 = false;
  }
  return method;
}

std::vector<double> score(const Scorer& scorer, const std::string& text) {
  nlp::TokenizedText tokens;
  tokens.assign(text);
  const auto batch = scorer.batch();
  batch->add({text, tokens, {}});
  return batch->finish().values;
}

std::string bytes_of(const Scorer& scorer) {
  ArchiveWriter out;
  scorer.save(out);
  return out.bytes();
}

std::unique_ptr<Blueprint> blueprint_of(const NeuralMethod& method) {
  return method.checkpoint ? bert_blueprint(method, 1)
                           : net_blueprint(method, Course().lessons(), {}, 1);
}

TEST(Engine, AgreesWithOurOwnInference) {
  std::vector<NeuralMethod> methods;
  for (const int learner : {0, 0, 0, 1, 2, 3}) methods.push_back(quick(NeuralLearner(learner), 1));
  methods[1].bidirectional = methods[2].bidirectional = methods[2].last_state = true;
  const std::vector<std::string> texts{"femoral", times(9, normal) + clot + embolus, "", embolus};
  for (const NeuralMethod& method : methods) {
    const auto blueprint = blueprint_of(method);
    Weights weights = blueprint->first_weights(4, Rng(3));
    // Sharper answers show smaller faults.
    for (float& weight : weights.at("classifier.weight").values) weight *= 10;
    std::vector<Example> examples;
    examples.reserve(texts.size());
    for (const std::string& text : texts) examples.push_back({blueprint->windows(text)});
    const auto logits = open_engine(blueprint->architecture(), weights)->logits(examples);
    const auto scorer = blueprint->scorer(weights);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      std::vector<double> expected(&logits[4 * i], &logits[4 * i] + 4);
      learners::softmax(expected);
      EXPECT_THAT(score(*scorer, texts[i]), Pointwise(DoubleNear(1e-4), expected))
          << name(method.learner) << " on text " << i;
    }
  }
}

// A window that is there twice changes no peak, but takes the way of long reports.
TEST(Engine, LearnsFromSeveralWindowsAsFromOne) {
  for (const NeuralLearner learner : {NeuralLearner::cnn, NeuralLearner::bert}) {
    const NeuralMethod method = quick(learner, 1);
    const auto blueprint = blueprint_of(method);
    const auto gradient = [&](std::size_t copies) {
      const auto engine =
          open_engine({blueprint->architecture().shape}, blueprint->first_weights(3, Rng(1)));
      const Example example{std::vector(copies, blueprint->windows(clot).at(0)), {0, 0, 1}};
      engine->learn({&example, 1}, 0.01, 0);
      const std::string table =
          method.checkpoint ? "embeddings.word_embeddings.weight" : "embedding.weight";
      return engine->state().at("first moment " + table).values;
    };
    EXPECT_GT(std::ranges::max(gradient(1)), 1e-4);
    EXPECT_THAT(gradient(3), Pointwise(FloatNear(1e-6F), gradient(1)));
  }
}

class EveryNet : public testing::TestWithParam<NeuralLearner> {};

TEST_P(EveryNet, FindsAFindingAnywhereInTwoThousandWordsOfFiller) {
  NeuralMethod method = quick(GetParam(), GetParam() == NeuralLearner::bert ? 25 : 8);
  if (GetParam() == NeuralLearner::multi_cnn) method.grid.learning_rates = {0.003};
  Course course;
  if (GetParam() == NeuralLearner::cnn) {
    // Its few wide filters must have seen one normal sentence follow another.
    for (Report& report : course.labelled.reports) report.text.insert(0, normal + normal);
    method.epochs = 20;
  }
  const auto scorer = fit_neural(course.lessons(), method, {});
  const auto answer = [&](const std::string& text) {
    return learners::most_probable(score(*scorer, text));
  };
  const std::string half = times(500, normal) + "Signed by me\n";  // As every report is.
  EXPECT_EQ(answer(half + half), 0);
  EXPECT_EQ(answer(clot + half + half), 1);
  EXPECT_EQ(answer(half + embolus + half), 2);
  EXPECT_EQ(answer(half + half + clot), 1);
  EXPECT_LT(score(*scorer, clot).at(3), 1e-6) << "a class with no report";
}

INSTANTIATE_TEST_SUITE_P(Fit, EveryNet,
                         testing::Values(NeuralLearner::lstm, NeuralLearner::cnn,
                                         NeuralLearner::multi_cnn, NeuralLearner::bert));

TEST(Fit, ACutLosesWhatComesAfterIt) {
  NeuralMethod method = quick(NeuralLearner::cnn, 1);
  method.cut = 12;
  const auto scorer = fit_neural(Course().lessons(), method, {});
  EXPECT_EQ(score(*scorer, times(4, normal) + clot), score(*scorer, times(4, normal)));
  EXPECT_NE(score(*scorer, times(3, normal) + clot), score(*scorer, times(4, normal)));
}

TEST(Fit, LearnsATeachersProbabilitiesAndWeighsClasses) {
  Course course({40});
  for (std::size_t i = 0; i < 40; ++i) {
    std::ranges::copy(std::array{0.6, 0.3, 0.1, 0.0}, &course.targets[4 * i]);
  }
  const auto learnt = [&] {
    return score(*fit_neural(course.lessons(), quick(NeuralLearner::cnn, 4), {}), normal);
  };
  EXPECT_THAT(learnt(), Pointwise(DoubleNear(0.03), {0.6, 0.3, 0.1, 0.0}));
  course.class_weights = {1, 2, 8, 1};
  EXPECT_THAT(learnt(), Pointwise(DoubleNear(0.03), {0.3, 0.3, 0.4, 0.0}));
}

TEST(Fit, KeepsTheBestEpochOfTheBestTrial) {
  NeuralMethod method = quick(NeuralLearner::cnn, 3);
  method.grid.learning_rates = {1e-6, 0.01, 1e-5};
  std::size_t kept = 0;
  const auto searched = fit_neural(
      Course().lessons(), method, {},
      {.on_choice = [&](const Trial&, std::size_t epoch, const Validation&) { kept = epoch; }});
  EXPECT_EQ(bytes_of(*searched),
            bytes_of(*fit_neural(Course().lessons(), quick(NeuralLearner::cnn, kept + 1), {})));
}

TEST(Fit, SaysWhenItHasLearntNothing) {
  const auto only_guesses = [](double rate) {
    NeuralMethod method = quick(NeuralLearner::cnn, 6);
    method.grid.learning_rates = {rate};
    bool said = false;
    fit_neural(Course({24, 8, 8}).lessons(), method, {}, {.on_guessing = [&] { said = true; }});
    return said;
  };
  EXPECT_TRUE(only_guesses(1e-6));
  EXPECT_FALSE(only_guesses(0.01));
}

TEST(Fit, FrozenVectorsStayAsTheyCame) {
  NeuralMethod method = quick(NeuralLearner::cnn, 1);
  embeddings::WeightTable table(1, 3);
  std::ranges::fill(table.row(0), 0.625F);
  method.word_vectors = std::make_shared<embeddings::WordVectors>(
      embeddings::VectorKind::glove, embeddings::Preprocessing(),
      embeddings::Vocabulary(std::array{nlp::token_hash("thrombus")}), table);
  const auto unchanged = [&] {
    const std::string bytes = bytes_of(*fit_neural(Course().lessons(), method, {}));
    ArchiveReader in(bytes, "");
    in.string();
    return std::ranges::count(load_net(in).weights.at("embedding.weight").values, 0.625F);
  };
  EXPECT_EQ(unchanged(), 0);
  method.freeze_vectors = true;
  EXPECT_EQ(unchanged(), 3);
}

class Resuming : public testing::Test {
 protected:
  struct Interrupt {};

  // Empty if it was interrupted.
  std::string fit(const NeuralMethod& method, std::size_t most_batches, std::uint64_t seed = 0) {
    std::size_t done = 0;
    const Watch watch{
        .state_file = folder.path() / "state", .saving_share = 1, .on_batch = [&](const Position&) {
          ++batches;
          if (++done == most_batches) throw Interrupt();
        }};
    try {
      return bytes_of(*fit_neural(course.lessons(), method, {.seed = seed}, watch));
    } catch (const Interrupt&) {
      return {};
    }
  }

  test::TempFolder folder;
  Course course;
  std::size_t batches = 0;
};

TEST_F(Resuming, GivesTheModelOfAnUnbrokenRunAndRepeatsNoBatch) {
  for (const NeuralLearner learner : {NeuralLearner::cnn, NeuralLearner::bert}) {
    NeuralMethod method = quick(learner, 2);
    method.grid.learning_rates = {0.01, 0.001};
    const std::string unbroken = fit(method, 1000);
    const std::size_t all = std::exchange(batches, 0);
    std::filesystem::remove(folder.path() / "state");
    std::string resumed;
    while (resumed.empty() && batches <= all) resumed = fit(method, 3);
    EXPECT_EQ(resumed, unbroken);
    EXPECT_EQ(std::exchange(batches, 0), all);
    std::filesystem::remove(folder.path() / "state");
    EXPECT_NE(bytes_of(*fit_neural(course.lessons(), method, {.seed = 1})), unbroken);
  }
}

TEST_F(Resuming, RefusesOtherSettingsOtherReportsAndDamage) {
  const NeuralMethod method = quick(NeuralLearner::cnn, 2);
  fit(method, 1);
  const std::string saved = test::read_file(folder.path() / "state");
  const auto refusal = [](const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); };
  EXPECT_THAT([&] { fit(quick(NeuralLearner::lstm, 2), 1); }, refusal("other settings"));
  EXPECT_THAT([&] { fit(method, 1, /*seed=*/1); }, refusal("other settings"));
  course.labelled.reports[3].text += '.';
  EXPECT_THAT([&] { fit(method, 1); }, refusal("other reports"));
  EXPECT_EQ(test::read_file(folder.path() / "state"), saved);
  folder.write("state", saved.substr(0, saved.size() / 2));
  EXPECT_THAT([&] { fit(method, 1); }, refusal("damaged"));
}

std::size_t epochs_run(const Stopping& stopping, const std::vector<Validation>& scores) {
  std::size_t count = 0;
  while (count < scores.size() && !stopping.should_stop({scores.data(), count})) ++count;
  return count;
}

TEST(Stopping, OnlyTheStudysRuleGivesUpOnThePlateau) {
  std::vector<Validation> scores(6, {.accuracy = 0.8, .brier = 0.32});
  scores.resize(20, {.accuracy = 0.95, .brier = 0.1});
  EXPECT_EQ(epochs_run({StopRule::study, 4, 0.8}, scores), 3);
  EXPECT_EQ(epochs_run({StopRule::patient, 4, 0.8}, scores), 6 + 1 + 4);
  EXPECT_EQ(epochs_run({StopRule::never, 4, 0.8}, scores), 20);
}

RC_GTEST_PROP(Syllabus, NeverTeachesAValidationReportEvenAsFiller, (std::uint64_t seed)) {
  const Course course;
  const Lessons lessons = course.lessons();
  const Syllabus syllabus(lessons, {}, 0, Rng(seed));
  Rng rng(seed);
  std::string taught;
  for (const std::size_t lesson : syllabus.epoch(rng)) {
    taught += syllabus.text_with_filler(lesson, rng) + ' ';
  }
  std::ranges::replace(taught, '\n', ' ');
  for (const std::size_t lesson : course.taught) {
    const bool is_taught = taught.find(test::made_up_word(lesson) + ' ') != taught.npos;
    RC_ASSERT(is_taught == (std::ranges::count(syllabus.validation(), lesson) == 0));
  }
}

TEST(Syllabus, OversamplingEvensTheClasses) {
  const Course course({80, 20, 10});
  const Lessons lessons = course.lessons();
  std::vector<int> shown(3);
  for (const std::size_t i : Syllabus(lessons, {.oversample = true}, 0, Rng(0)).epoch(Rng(0))) {
    ++shown[learners::most_probable(lessons.targets.row(i))];
  }
  EXPECT_THAT(shown, ElementsAre(72, 72, 72));
}

TEST(Background, IsThePlainestClassWhateverItsSize) {
  Course course({10, 30, 30});
  EXPECT_EQ(find_background(course.lessons(), 1), 0);
  for (std::size_t i = 0; i < course.targets.size(); i += 4) {
    std::swap(course.targets[i], course.targets[i + 2]);
  }
  EXPECT_EQ(find_background(course.lessons(), 1), 2);
}

}  // namespace
}  // namespace clotscan::models::neural
