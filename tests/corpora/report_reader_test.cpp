#include "corpora/report_reader.h"

#include <gmock/gmock.h>

#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using testing::ElementsAre;

class Reports : public testing::Test {
 protected:
  // Each report as "ID=text".
  std::vector<std::string> read(std::string_view content, const ReportColumns& columns = {}) {
    std::vector<std::string> found;
    for (const Report& report : ReportReader({folder.write("in", content)}, {columns}).read_all()) {
      found.push_back(report.id + '=' + report.text);
    }
    return found;
  }

  void expect_refused(std::string_view content, std::initializer_list<std::string_view> parts,
                      const ReportColumns& columns = {}) {
    test::expect_refusal([&] { read(content, columns); }, parts);
  }

  test::TempFolder folder;
};

TEST_F(Reports, UnderstandsCommonColumnNames) {
  ReportReader reader({folder.write("in",
                                    "id,Accession Number,subject_id,hadm_id,charttime,Report "
                                    "Text,site\n1, 007 ,p,e,2024, PE, s\n")},
                      {{.kept = {"SITE"}}});
  EXPECT_TRUE(reader.has(&Report::patient_id));
  EXPECT_FALSE(reader.has(&Report::label));
  EXPECT_THAT(reader.read_all(), ElementsAre(testing::FieldsAre("007", " PE", "", "p", "e", "2024",
                                                                "", ElementsAre(" s"))));
}

TEST_F(Reports, FlagsNameOtherColumns) {
  EXPECT_THAT(read("Title\nid,k,a,text\n1,2,x,y\n", {.id = "k", .text = {"a"}}),
              ElementsAre("2=x"));
  EXPECT_THAT(read("id,text\n9,x\n", {.id = "none"}), ElementsAre("1=x"));
}

TEST_F(Reports, MissingAndAmbiguousColumnsNameTheFlag) {
  expect_refused("id,blob\n1,x\n", {"[id, blob]", "--text-column"});
  expect_refused("text,report_text\nx,y\n", {"either", "--text-column"});
  expect_refused("blob,impression\nx,y\n", {"--text-column"});
  expect_refused("id,text\n1,x\n", {"\"who\"", "--patient-column"}, {.patient_id = "who"});
  test::expect_refusal(
      [&] { ReportReader({folder.write("in", "text\nx\n")}, {.needs_label = true}); },
      {"--label-column"});
}

TEST_F(Reports, AFileWithoutAHeaderIsNotQuoted) {
  for (const auto* row : {"7,Jane Roe", "ACC4711,Jane Roe", "Clot in the left leg", "No PE."}) {
    expect_refused(row, {"among the cells of a first row that does not look"});
  }
}

TEST_F(Reports, SectionsInSeparateColumnsAreAllRead) {
  EXPECT_THAT(read("impression,findings\nPE,Defect\n,\" \"\nDVT,\n"),
              ElementsAre("1=FINDINGS:\nDefect\n\nIMPRESSION:\nPE", "2=IMPRESSION:\nDVT"));
  EXPECT_THAT(read("narrative,impression\nDefect,PE\nDefect. Acute PE.,Acute PE.\nNo PE,PE\n"),
              ElementsAre("1=Defect\n\nIMPRESSION:\nPE", "2=Defect. Acute PE.",
                          "3=No PE\n\nIMPRESSION:\nPE"));
  EXPECT_THAT(read("a,b\nx,y\n", {.text = {"b", "a"}}), ElementsAre("1=b:\ny\n\na:\nx"));
}

TEST_F(Reports, NumberedLinesAreJoinedInOrder) {
  EXPECT_THAT(read("REPORT_ID,LINE,TEXT\n7,2,b\n7,3,\n7,1,a\n7,4,c\n007,1,d\n"),
              ElementsAre("7=a\nb\n\nc", "007=d"));
  EXPECT_THAT(read("id,seq,text\n1,10,b\n1,0,a\n", {.line = "seq"}), ElementsAre("1=a\nb"));
  EXPECT_THAT(read("id,line,text,impression\n1,1,a,PE\n1,2,b,PE\n"),
              ElementsAre("1=a\nb\n\nIMPRESSION:\nPE"));
}

TEST_F(Reports, AKeptTextColumnHoldsAllLines) {
  ReportReader reader({folder.write("in", "id,line,text\n1,2,b\n1,1,a\n")}, {{.kept = {"text"}}});
  EXPECT_THAT(reader.read_all().at(0).kept, ElementsAre("a\nb"));
}

TEST_F(Reports, DoubtfulLinesAreRefused) {
  expect_refused("id,line,text\n1,1,a\n2,1,b\n1,2,c\n", {"not together", "sort"});
  expect_refused("id,line,text\n1,1,a\n1,1,b\n", {"same line number", "--line-column none"});
  expect_refused("id,line,text\n1,1,a\n1,3,b\n", {"1, 2, 3", "--line-column"});
  expect_refused("id,line,mrn,text\n1,1,p,a\n1,2,q,b\n", {"row 3", "\"mrn\""});
  expect_refused("line,text\n1,a\n2,b\n1,c\n", {"--id-column"});
}

TEST_F(Reports, AReportOfOverAMillionRowsIsRefusedThoughTheyAreEmpty) {
  std::string table = "id,line,text\n";
  for (int row = 0; row <= 1'000'000; ++row) table += "1,1,\n";
  expect_refused(table, {"more than 1000000 rows", "--id-column"});
}

TEST_F(Reports, ALineColumnWithAnotherMeaningJoinsNothing) {
  EXPECT_THAT(read("id,line,text\n1,PICC,a\n1,,b\n1,PICC,c\n"), ElementsAre("1=a", "1=b", "1=c"));
  EXPECT_THAT(read("id,line,text\nx,1,a\ny,2,b\nz,3,c\n"), ElementsAre("x=a", "y=b", "z=c"));
  EXPECT_THAT(read("id,line,text\n1,1,a\n1,2,b\n", {.line = "none"}), ElementsAre("1=a", "1=b"));
  expect_refused("id,line,text\n1,0,a\n1,1,b\n", {"--line-column none"});
}

TEST_F(Reports, SeveralInputsFollowEachOtherInBatches) {
  std::string many = "text,mrn\n";
  for (int row = 0; row < 600; ++row) many += "x,p\n";
  const std::string first = folder.write("a.csv", many);
  const std::string second = folder.write("b.jsonl", R"({"text":"","label":"pe_only"})");
  ReportReader reader({first, second});
  EXPECT_TRUE(reader.has(&Report::label));

  std::vector<Report> all;
  for (std::vector<Report> batch; reader.read(batch);)
    all.insert(all.end(), batch.begin(), batch.end());
  ASSERT_EQ(all.size(), 601U);
  EXPECT_EQ(all[599].id, first + ":600");
  EXPECT_EQ(all[600].id, second + ":1");
  EXPECT_EQ(all[600].patient_id, "");
  EXPECT_EQ(reader.progress().bytes_total, many.size() + std::filesystem::file_size(second));
  EXPECT_EQ(reader.progress().bytes_done, reader.progress().bytes_total);
}

TEST_F(Reports, AWrongLastInputFailsBeforeAnyIsRead) {
  EXPECT_THROW(ReportReader({folder.write("a", "text\nx\n"), folder.write("b", "blob\nx\n")}),
               InputError);
}

}  // namespace
}  // namespace clotscan
