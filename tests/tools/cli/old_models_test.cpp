// The files of tests/models/data/ must give the answers of the release that wrote them.
#include <gmock/gmock.h>

#include "corpora/table/table_reader.h"
#include "tests/support/program.h"

namespace clotscan {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

struct OldModel {
  std::string name;
  std::vector<double> answers;
};

class OldModels : public test::ProgramTest {
 protected:
  OldModels() {
    create_directory_symlink(test::source_path("tests/models/data"), folder.path() / "old");
  }

  void expect_answers(std::string_view command, std::string_view column, const OldModel& model) {
    output_of(fmt::format("clotscan {} --model old/{}_1.model -o out.csv", command, model.name));
    TableReader table(folder.path() / "out.csv");
    const std::size_t at = table.find(column).value();
    std::vector<double> answers;
    while (table.next()) answers.push_back(std::stod(std::string(table.row()[at])));
    // BERT's 8-bit products differ a little from one processor to another.
    EXPECT_THAT(answers, Pointwise(DoubleNear(model.name == "bert" ? 0.02 : 2e-4), model.answers))
        << model.name;
  }
};

TEST_F(OldModels, ClassifiersOfFormatOneGiveTheSameAnswers) {
  folder.write("three.csv",
               "report_id,text\n1,Thrombus in the left femoral vein.\n2,There is a fracture.\n"
               "3,There is no fracture.\n");
  for (const OldModel& model : std::vector<OldModel>{{"hybrid", {0.9981, 0.9981, 0.9981}},
                                                     {"rf", {1, 1, 1}},
                                                     {"tree", {1, 1, 1}},
                                                     {"svm", {0.9701, 0.9693, 0.9692}},
                                                     {"sgd", {0.9787, 0.9824, 0.5344}},
                                                     {"gbm", {0.9493, 0.9493, 0.9493}},
                                                     {"logistic", {0.9667, 0.9449, 0.945}},
                                                     {"rbf-svm", {0.9686, 0.9686, 0.9686}},
                                                     {"lstm", {0.9998, 0.7255, 0.7584}},
                                                     {"cnn", {0.9999, 0.9953, 0.9787}},
                                                     {"multi-cnn", {0.9996, 0.9892, 0.9577}},
                                                     {"subwords", {0.9999, 0.9988, 0.9932}},
                                                     {"bert", {0.9914, 0.5001, 0.5001}}}) {
    expect_answers("classify three.csv", "probability", model);
    EXPECT_THAT(read("out.csv"), HasSubstr("\n1,clot,")) << model.name;
    if (model.name == "bert") continue;
    EXPECT_THAT(read("out.csv"), AllOf(HasSubstr("\n2,fracture,"), HasSubstr("\n3,neither,")))
        << model.name;
  }
}

TEST_F(OldModels, RiskModelsOfFormatOneGiveTheSameAnswers) {
  folder.write("two.csv", "hgb,platelets,sex\n10.5,290,female\n14,240,male\n");
  for (const OldModel& model : std::vector<OldModel>{{"blood-forest", {0.856586, 0.146129}},
                                                     {"blood-knn", {0.964701, 0.038229}},
                                                     {"blood-logistic", {0.533813, 0.4725}},
                                                     {"blood-network", {0.910544, 0.041194}},
                                                     {"blood-svm", {0.98233, 0.032628}},
                                                     {"blood-tree", {0.786097, 0.182403}}}) {
    expect_answers("risk score two.csv", "risk", model);
  }
  for (const OldModel& model : std::vector<OldModel>{{"improvement-forest", {52.2602, 71.8139}},
                                                     {"improvement-linear", {51.5356, 70.8493}},
                                                     {"improvement-svr", {51.9989, 70.4953}},
                                                     {"improvement-xgboost", {50.9851, 69.6645}}}) {
    expect_answers("risk score two.csv", "prediction", model);
  }
  folder.write("stays.csv", "encounter_id,admitted,age\ne1,2020-01-01,60\ne2,2020-01-01,60\n");
  folder.write("chart.csv",
               "encounter_id,time,measurement,value\n"
               "e1,2020-01-02 06:00,heart rate,110\ne2,2020-01-02 06:00,heart rate,70\n");
  expect_answers("risk score stays.csv --measurements chart.csv --latest", "risk_24h",
                 {"warning", {0.999374, 0.020974}});
}

TEST_F(OldModels, VectorsOfFormatOneGiveTheSameRows) {
  folder.write("one.csv", "report_id,text\n1,There is a fracture.\n");
  EXPECT_THAT(output_of("clotscan embed one.csv --vectors-file old/tfidf_1.vectors"),
              AllOf(HasSubstr("1,fracture,0.438497"), HasSubstr("1,a,0.650508")));
}

}  // namespace
}  // namespace clotscan
