// train, and the commands that take its models.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <array>
#include <bit>

#include "nlp/text/tokenizer.h"
#include "tests/support/made_up_word.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using nlohmann::json;
using test::Outcome;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Kind {
  std::string_view label;
  std::string_view text;
};

// The reader cannot tell the last two apart.
constexpr auto kinds = std::to_array<Kind>({
    {"긴급, \"now\"", "Acute occlusive thrombus fills a swollen left popliteal vein."},
    {"2", "There is a displaced fracture of the femur, with loose bone fragments."},
    {"Routine", "Both lungs are clear and heart size is normal for her age."},
});

std::string row(std::string_view text, std::string_view label = "", std::string_view patient = "") {
  return json{{"text", text}, {"label", label}, {"patient_id", patient}}.dump() + '\n';
}

// Four reports for each of 18 patients, with their names and record numbers.
std::string labelled_reports(std::size_t first_name = 100) {
  std::string rows;
  for (std::size_t i = 0; i < 72; ++i) {
    const std::size_t patient = first_name + i / 4;
    const auto& [label, text] = kinds[i / 4 % kinds.size()];
    rows += row(fmt::format("Patient {}, record 4471{}. {} Visit {}, ward {}.",
                            test::made_up_word(patient), patient, text, i % 4, i / 12),
                label, fmt::format("p{}", patient));
  }
  return rows;
}

std::vector<json> parse_rows(const std::string& text) {
  std::vector<json> rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    rows.push_back(json::parse(line));
    rows.back().erase("report_id");
  }
  return rows;
}

// With or without its capital, or as its hash.
bool holds(std::string_view model, std::string_view word) {
  const auto hash = std::bit_cast<std::array<char, 8>>(nlp::token_hash(word));
  return model.find(word.substr(1)) != std::string::npos ||
         model.find({hash.data(), hash.size()}) != std::string::npos;
}

class Train : public test::ProgramTest {
 protected:
  Train() { folder.write("labelled.jsonl", labelled_reports()); }
};

class ModelContract : public Train, public testing::WithParamInterface<std::string> {
 protected:
  void train(std::string_view input, std::string_view model) const {
    output_of(fmt::format("clotscan train {} -o {} --folds 0 --seed 3 --threads 2 {}", input, model,
                          GetParam()));
  }

  [[nodiscard]] std::vector<json> classify(std::string_view rows, int threads) const {
    folder.write("in.jsonl", rows);
    return parse_rows(output_of(fmt::format(
        "clotscan classify in.jsonl --model a.model --format jsonl --threads {}", threads)));
  }
};

// A file that is the same whatever the patients are called holds no name, not even as a hash.
TEST_P(ModelContract, FileIsPrivateAndTheSameForOtherNamesAndRecordNumbers) {
  folder.write("renamed.jsonl", labelled_reports(500));
  train("labelled.jsonl", "a.model");
  train("renamed.jsonl", "b.model");
  EXPECT_TRUE(is_owner_only("a.model"));
  EXPECT_TRUE(read("a.model") == read("b.model"));
  for (const std::string& word : {test::made_up_word(100), std::string("4471100")}) {
    EXPECT_FALSE(holds(read("a.model"), word)) << word;
  }
}

TEST_P(ModelContract, GivesTheSameRightAnswerAloneAndInBatchesOnThreads) {
  train("labelled.jsonl", "a.model");
  const auto unseen = [](const Kind& kind) {
    return row(fmt::format("Patient Smith, record 12. {} Visit 1, ward 2.", kind.text));
  };
  const std::array rows{
      unseen(kinds[0]), row(""), unseen(kinds[1]), unseen(kinds[2]),
      row("Kein Nachweis einer Thrombose, die Venen sind frei und nicht erweitert.")};
  std::string many;
  for (std::size_t i = 0; i < 600; ++i) many += rows[i % rows.size()];
  const std::vector<json> answers = classify(many, 3);
  ASSERT_EQ(answers.size(), 600U);
  for (std::size_t i = rows.size(); i < answers.size(); ++i) {
    ASSERT_EQ(answers[i], answers[i % rows.size()]);
  }
  EXPECT_EQ(classify(rows[3], 1).at(0), answers[3]);

  EXPECT_EQ(answers[0]["label"], kinds[0].label);
  EXPECT_EQ(answers[0]["side"], "left");
  EXPECT_EQ(answers[2]["label"], kinds[1].label);
  EXPECT_EQ(answers[3]["label"], kinds[2].label);
  EXPECT_GT(answers[3]["probability"], 0.5);
  for (const json& unread : {answers[1], answers[4]}) {
    EXPECT_EQ(unread["label"], nullptr);
    EXPECT_EQ(unread["probability"], nullptr);
    EXPECT_EQ(unread["review"], true);
  }
}

std::vector<std::string> every_method() {
  std::vector<std::string> methods{"--learner hybrid"};
  for (const char* learner : {"rf", "svm", "sgd", "gbm"}) {
    for (const char* vectors : {"tf", "tfidf", "word2vec", "doc2vec"}) {
      methods.push_back(fmt::format("--learner {} --vectors {}", learner, vectors));
    }
  }
  return methods;
}

// "--learner rf --vectors tf" is rf_tf.
std::string method_name(const testing::TestParamInfo<std::string>& method) {
  std::istringstream words(method.param);
  std::string name;
  for (std::string option, value; words >> option >> value;) name += '_' + value;
  return name.substr(1);
}

INSTANTIATE_TEST_SUITE_P(Methods, ModelContract, testing::ValuesIn(every_method()), method_name);

TEST_F(Train, WarnsWhenNamesMayEnterTheFile) {
  const Outcome run =
      shell("clotscan train labelled.jsonl -o a.model --learner logistic --min-patients 1");
  EXPECT_THAT(run.err, HasSubstr("may hold a name, or its hash"));
  EXPECT_TRUE(holds(read("a.model"), test::made_up_word(100)));
}

TEST_F(Train, AModelThatStoresRowsSaysSoWhereverItIsUsed) {
  const auto warning = HasSubstr("stores the vectors of training reports");
  EXPECT_THAT(shell("clotscan train labelled.jsonl -o a.model --learner rbf-svm").err, warning);
  EXPECT_THAT(shell("clotscan classify reports.csv --model a.model").err, warning);
}

TEST_F(Train, PrintsCountsAndCrossValidatedScores) {
  folder.write("more.jsonl", row("No DVT.") + row("", "2") + row("A rib is broken.", "Rutine"));
  const Outcome run = shell("clotscan train labelled.jsonl more.jsonl -o a.model --json --folds 3");
  const json scores = json::parse(run.out);
  EXPECT_EQ(scores["folds"], 3);
  EXPECT_EQ(scores["accuracy"], 72.0 / 74);
  EXPECT_THAT(run.err, AllOf(HasSubstr("Labels learnt from: 73\n"), ContainsRegex("Routine +24\n"),
                             ContainsRegex("Rutine +1 .*misspelt"), HasSubstr("left out: 1\n"),
                             HasSubstr("Without a label: 1\n"), Not(HasSubstr("Note:"))));
}

TEST_F(Train, SaysWhenItsScoresMayMislead) {
  const std::string command = "clotscan train labelled.jsonl -o a.model ";
  EXPECT_THAT(shell(command + "--patient-column none").err, HasSubstr("no patient column"));
  folder.write("one.jsonl", row("No DVT.", "a", "p1") + row("No PE.", "b", "p1") +
                                row("No PE.", "b", "p2") + row("No clot.", "a", "p3"));
  EXPECT_THAT(shell("clotscan train one.jsonl -o a.model").err,
              HasSubstr("3 of the labelled reports are linked"));
}

TEST_F(Train, ModelCarriesItsLexiconWithoutTheComments) {
  folder.write("site.txt", "# As Dr Zorba writes\n[vessel popliteal]\nvpop\n");
  folder.write("a.txt", "Thrombus in the left VPOP.");
  output_of("clotscan train reports.csv -o a.model --lexicon site.txt && rm site.txt");
  const Outcome run = shell("clotscan classify a.txt --model a.model --format jsonl");
  EXPECT_EQ(json::parse(run.out)["findings"][0]["vessel"], "popliteal");
  EXPECT_THAT(run.err, AllOf(ContainsRegex("model hybrid [0-9a-f]{8}\n"), Not(HasSubstr("Note:"))));
  EXPECT_THAT(read("a.model"), Not(HasSubstr("Zorba")));
}

TEST_F(Train, EvaluateScoresAModelAndWritesItsPage) {
  folder.write("test.jsonl", row(kinds[1].text, "2.0") +
                                 row(fmt::format("{} </script>Ward nine", kinds[2].text), "2"));
  output_of("clotscan train labelled.jsonl -o a.model --folds 0");
  const json scores =
      json::parse(output_of("clotscan evaluate test.jsonl --model a.model --json --report a.html"));
  EXPECT_EQ(scores["accuracy"], 0.5);
  EXPECT_EQ(scores["errors"][0]["predicted"], "Routine");
  EXPECT_GT(scores["calibration"]["expected_error"], 0.2);
  EXPECT_TRUE(is_owner_only("a.html"));
  const std::string page = read("a.html");
  EXPECT_NE(page.find("Ward nine"), std::string::npos);
  EXPECT_EQ(page.find("</script>Ward"), std::string::npos);
}

TEST_F(Train, ADamagedCutOrNewerModelIsRefusedByName) {
  output_of("clotscan train reports.csv -o a.model --folds 0");
  const std::string whole = read("a.model");
  for (const auto& [bytes, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {std::string(whole).replace(100, 4, "oops"), "damaged"},
           {whole.substr(0, whole.size() / 2), "cut short"},
           {std::string(whole).replace(12, 1, "\x7f"), "use a newer Clotscan"},
           {read("reports.csv"), "not a Clotscan model"}}) {
    folder.write("bad.model", bytes);
    const Outcome run = shell("clotscan classify reports.csv --model bad.model -o out.csv");
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_THAT(run.err, AllOf(HasSubstr("bad.model: "), HasSubstr(cause)));
    EXPECT_FALSE(exists("out.csv"));
  }
}

TEST_F(Train, LabelsThatTeachNothingLeaveAnOlderModelAsItWas) {
  folder.write("a.model", "older");
  for (const auto& [rows, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {row("No DVT."), "no report has a label"},
           {row("", "a") + row("", "b"), "no labelled report can be read"},
           {row("No DVT.", "no_vte") + row("No PE.", "no_vte"), "every label is the same"},
           {row("No DVT.", "a") + row("No PE.", "b"), "no word occurs in the reports of 3"}}) {
    folder.write("in.jsonl", rows);
    const Outcome run = shell("clotscan train in.jsonl -o a.model --learner svm");
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_THAT(run.err, HasSubstr("in.jsonl: " + cause));
    EXPECT_EQ(read("a.model"), "older");
  }
}

TEST_F(Train, WrongCallExitsWithTwo) {
  folder.write("a.model", "older");
  for (const std::string arguments :
       {"train reports.csv", "train reports.csv -o reports.csv", "train reports.csv -o m --folds 1",
        "train reports.csv -o m --vectors tf", "train reports.csv -o m --vectors tfidf --trees 5",
        "classify reports.csv --model a.model -o a.model",
        "evaluate reports.csv --report out -o ./out"}) {
    EXPECT_EQ(shell("clotscan " + arguments).exit_code, 2) << arguments;
  }
  EXPECT_EQ(read("a.model"), "older");
}

}  // namespace
}  // namespace clotscan
