#include "corpora/table/table_reader.h"

#include <gmock/gmock.h>
#include <simdjson.h>
#include <unistd.h>
#include <zlib.h>

#include <array>

#include "tests/corpora/refusal.h"
#include "tests/corpora/table/rows.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using namespace std::string_view_literals;
using test::expect_refusal;
using test::read_rows;
using test::Rows;

std::filesystem::path fixture(std::string_view name) {
  return test::source_path("tests/corpora/table/data") / name;
}

class Table : public testing::Test {
 protected:
  Rows read(std::string_view content, std::string_view name = "in") {
    return read_rows(folder.write(name, content));
  }

  void expect_refused(std::string_view content, std::initializer_list<std::string_view> parts) {
    expect_refusal([&] { read(content); }, parts);
  }

  std::string gzip(std::string_view content) {
    const auto path = folder.path() / "packed";
    gzFile file = gzopen(path.c_str(), "wb");
    gzwrite(file, content.data(), content.size());
    gzclose(file);
    return test::read_file(path);
  }

  const Rows clean{{"id", "text"}, {"007", "No PE, no DVT."}, {"7", "é"}};
  test::TempFolder folder;
};

TEST_F(Table, EveryWayOfSavingGivesTheSameRows) {
  for (
      const std::string_view content : {
          "id,text\n007,\"No PE, no DVT.\"\n7,é"sv,
          "\uFEFFid;text\r\n007;No PE, no DVT.\r\n\r\n;\r\n7;é\r\n"sv,
          "id\ttext\r007\tNo PE, no DVT.\r7\té\r"sv,
          "sep=|\nid|text\n007|No PE, no DVT.\n7|é\n"sv,
          "Note\nMade by:,x,y\n\n id , text\n007, \"No PE, no DVT.\" \n7,é\n"sv,
          "id;text;;\n007;No PE, no DVT.;;\n7;é\n"sv,
          "id;text\n007;No PE, no DVT.;\n7;é;\n"sv,
          "id;text\n007;No PE, no DVT.\nid;text\n7;é\n"sv,
          "{\"id\":\"007\",\"text\":\"No PE, no DVT.\"}\r\n\n{\"Text\":\"\\u00e9\",\"ID\":7}"sv,
          "[\n {\"id\": \"007\", \"text\": \"No PE, no DVT.\"},\n {\"id\": 7 , \"text\": \"é\"}\n]"sv,
      }) {
    EXPECT_EQ(read(content), clean) << content;
    EXPECT_EQ(read(gzip(content)), clean) << content;
  }
}

TEST_F(Table, ReadsCsvSpectrum) {
  const auto cases = test::shared_path("formats/csv");
  if (!std::filesystem::exists(cases)) GTEST_SKIP() << "no shared data";
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(cases)) {
    if (entry.path().extension() != ".csv") continue;
    simdjson::dom::parser parser;
    Rows expected(1);
    for (const simdjson::dom::object object :
         parser.load(std::filesystem::path(entry).replace_extension(".json").string())) {
      expected.emplace_back();
      for (const auto [key, value] : object) {
        if (expected.size() == 2) expected[0].emplace_back(key);
        expected.back().emplace_back(std::string_view(value));
      }
    }
    EXPECT_EQ(read_rows(entry, {}), expected) << entry;
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST_F(Table, AnUnclosedQuoteNamesItsRow) {
  expect_refused("id,text\n1,\"a\nb\"\n2,\"open\n3,\"next\"\n", {"row 3 (line 4)", "not closed"});
  expect_refused("id,text\n1,\"open\n2,plain\n", {"row 2", "not closed"});
  expect_refused("id,text\n1,\"open\n2,\"\nFindings\"\n", {"row 3", "quotes"});
}

TEST_F(Table, RaggedRowsNeverCutText) {
  expect_refused("id,text\n1,No PE, but DVT\n", {"row 2", "quotes"});
  expect_refused("id,text\n1,No PE\nbut DVT\n", {"row 3", "quotes"});
  expect_refused("id,text,label\n1,a,\n2,No PE, but DVT,\n", {"row 3", "quotes"});
  expect_refused("id,text,\n1,No PE, but DVT\n", {"row 2", "quotes"});
}

TEST_F(Table, OneColumnKeepsItsCommasAndItsEmptyValues) {
  EXPECT_EQ(read("text\nNo PE, no DVT; 5\" mass\n\n\"\"\n"),
            (Rows{{"text"}, {"No PE, no DVT; 5\" mass"}, {""}}));
}

TEST_F(Table, AWordInTheDataIsNotTheHeader) {
  EXPECT_EQ(read("key,kind\n1,note\n"), (Rows{{"key", "kind"}, {"1", "note"}}));
}

TEST_F(Table, FindsColumnsInAnySpellingButNotTwice) {
  const TableReader table(folder.write("in", "Report ID,NEUT%,NEUT#,Text,text\n"));
  EXPECT_EQ(table.find("report_id"), 0U);
  EXPECT_EQ(table.find("neut#"), 2U);
  EXPECT_EQ(table.find("neut"), std::nullopt);
  expect_refusal([&] { return table.find("text"); }, {"columns 4 and 5"});
}

TEST_F(Table, DecodesMarkedAndNamedEncodings) {
  const Rows rows{{"a"}, {"혈"}};
  EXPECT_EQ(read("\xFF\xFE\x61\0\n\0\x08\xD6"sv), rows);
  EXPECT_EQ(read("\xFE\xFF\0\x61\0\n\xD6\x08"sv), rows);
  EXPECT_EQ(read_rows(folder.write("in", "a\n\xC7\xF7"), {.encoding = "cp949"}), rows);
  EXPECT_EQ(read_rows(folder.write("in", "a\n\x80"), {.encoding = "windows-1252"})[1][0], "€");
}

TEST_F(Table, InvalidBytesNameTheLineAndTheFlag) {
  std::string content = "id,text\n";
  for (int row = 0; row < 200'000; ++row) content += "1,혈전\n";
  EXPECT_EQ(read(content).size(), 200'001U);
  expect_refused(content + "2,caf\xE9\n", {"line 200002", "--encoding"});
  expect_refused("text\n\xED\x98", {"line 2", "--encoding"});
  expect_refused("i\0d\0\n\0"sv, {"line 1", "--encoding"});
  expect_refusal([&] { read_rows(folder.write("in", "a\n\xC7"), {.encoding = "cp949"}); },
                 {"line 2", "cp949"});
  expect_refusal<UsageError>([&] { read_rows(folder.write("in", "a"), {.encoding = "x"}); },
                             {"--encoding x"});
}

TEST_F(Table, RowsSurviveEveryBufferBoundary) {
  const std::string cell = "\"é\\\r\n";
  std::string csv = "id,text\r\n";
  std::string json;
  // Rows of an odd length bring each of their bytes to a boundary in turn.
  constexpr std::size_t count = 220'000;
  for (std::size_t row = 0; row < count; ++row) {
    csv += "1,\"\"\"é\\\r\n\"\r\n";
    json += R"({"id":1,"text":"\"é\\\r\n"}  )";
  }
  for (const std::string& content : {csv, json}) {
    TableReader table(folder.write("in", content));
    std::size_t right = 0;
    while (table.next()) right += static_cast<std::size_t>(table.row()[1] == cell);
    EXPECT_EQ(right, count);
    EXPECT_EQ(table.progress().bytes_done, table.progress().bytes_total);
  }
}

TEST_F(Table, ReadsLongCellsAndRefusesPastTheLimits) {
  const std::string text(5 << 20, 'x');
  EXPECT_TRUE(read("id,text\n1,\"" + text + "\"\n")[1][1] == text);
  EXPECT_TRUE(read("{\"text\":\"" + text + "\"}")[1][0] == text);
  expect_refused("id,text\n1,\"" + std::string(max_row_bytes, 'x') + "\"\n", {"row 2", "64 MiB"});
  expect_refused("{\"text\":" + std::string(100, '['), {"line 1", "nested"});
  expect_refused("{\"" + std::string(4095, 'k') + "\":{\"a\":1}}", {"line 1", "4096 bytes"});
  expect_refused(test::read_file(fixture("deep.xlsx")), {"damaged workbook"});
  std::string wide = "a";
  for (std::size_t column = 0; column < max_columns; ++column) wide += ",a";
  expect_refused(wide, {"16384 columns"});
}

TEST_F(Table, JsonKeysMayDifferAndNumbersStayAsWritten) {
  EXPECT_EQ(read(R"({"id":12345678901234567890123,"text":null}
                    {"id":1.50,"patient":{"id":NaN,"ok":true},"text":["a","}"],"codes":["x",1]})"),
            (Rows{{"id", "text", "patient.id", "patient.ok", "codes"},
                  {"12345678901234567890123", "", "", "", ""},
                  {"1.50", "a\n}", "", "true", R"(["x",1])"}}));
}

TEST_F(Table, BrokenJsonNamesItsLine) {
  expect_refused("{\"text\":\"a\"}\n{\"text\":\"b}\n{\"text\":\"c\"}\n", {"line 2", "not valid"});
  expect_refused("{\"text\":\"a\"}\n{\"text\":oops}\n", {"line 2", "not valid"});
  expect_refused("{\"text\":\"a\"}\n\"b\"\n", {"line 2", "not a JSON object"});
  expect_refused(R"({"text":"a","text":"b"})", {"line 1", "twice"});
  expect_refused(R"([{"text":"a"},)", {"cut short"});
  expect_refused("{\"text\":\"" + std::string(9 << 20, 'x') + "\"}\n{\"id\":1}",
                 {"line 2", "\"id\""});
}

TEST_F(Table, DamagedAndForeignFilesSayWhatTheyAre) {
  const std::string packed = gzip("id,text\n1,a\n2,b\n");
  expect_refused(packed.substr(0, packed.size() - 6), {"gzip"});
  expect_refused(test::read_file(fixture("types.parquet")).substr(0, 200), {"Parquet"});
  expect_refused(test::read_file(fixture("two_sheets.xlsx")).substr(0, 900), {"damaged workbook"});
  expect_refused(gzip(test::read_file(fixture("types.parquet"))), {"unpacked"});
  expect_refused("%PDF-1.7\n", {"PDF"});
  expect_refused("\n", {"is empty"});
  expect_refusal([&] { read_rows(folder.path() / "absent"); }, {"absent", "No such file"});
}

TEST_F(Table, ReadsGzipFromStandardInput) {
  const std::string packed = gzip(R"({"text":"a"})");
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], packed.data(), packed.size()), std::ssize(packed));
  close(ends[1]);
  const int saved = dup(STDIN_FILENO);
  dup2(ends[0], STDIN_FILENO);
  EXPECT_EQ(read_rows("-"), (Rows{{"text"}, {"a"}}));
  dup2(saved, STDIN_FILENO);
  close(saved);
  close(ends[0]);
}

TEST_F(Table, TextFilesAreOneReportEach) {
  EXPECT_EQ(read("Note, final\nNo PE", "a.1.txt")[1],
            (Rows::value_type{"a.1", "Note, final\nNo PE"}));
  folder.write("b/c.TXT.gz", gzip("PE"));
  folder.write("0.txt", "");
  folder.write("._0.txt", "hidden");
  EXPECT_EQ(read_rows(folder.path()),
            (Rows{{"report_id", "text"}, {"0", ""}, {"a.1", "Note, final\nNo PE"}, {"b/c", "PE"}}));
  EXPECT_THAT(TableReader(folder.path()).notes(), ElementsAre(testing::EndsWith("not .txt: 1")));
}

TEST_F(Table, ATableSavedAsTxtIsStillATable) {
  EXPECT_EQ(read("id\ttext\n007\tNo PE, no DVT.\n7\té\n", "export.txt"), clean);
}

TEST_F(Table, WorkbookCellsReadAsTheyShow) {
  for (const auto* name : {"shared_strings.xlsx", "inline_strings.xlsx"}) {
    EXPECT_EQ(read_rows(fixture(name)),
              (Rows{{"", "id", "text", "time"},
                    {"", "123456789012", "a\r\nb & _x0041_", "2024-01-02 03:04:05"},
                    {"", "007", "No pulmonary embolism", "2024-02-29"},
                    {"", "A001-2345", "혈전", "1.5"}}));
  }
}

TEST_F(Table, TwoSheetsOfDataNeedAChoice) {
  const auto path = fixture("two_sheets.xlsx");
  expect_refusal([&] { read_rows(path); }, {"[2023, 2024]", "--sheet"});
  expect_refusal([&] { read_rows(path, {.sheet = "2025"}); }, {"[2023, 2024]", "--sheet"});
  EXPECT_EQ(read_rows(path, {.sheet = "2024"}), (Rows{{"id", "text"}, {"2024", "From 2024"}}));
}

TEST_F(Table, ParquetValuesBecomeText) {
  EXPECT_EQ(read_rows(fixture("types.parquet")),
            (Rows{{"id", "text", "time", "zoned", "count"},
                  {"123456789012", "a", "2024-01-02 03:04:05", "2024-01-02 03:04:05Z", "1"},
                  {"1.5", "", "2024-01-02 03:04:05.250", "", ""},
                  {"", "a", "", "", "-3"}}));
  expect_refusal([] { read_rows(fixture("types.parquet"), {.wanted = {"codes"}}); }, {"list"});
}

}  // namespace
}  // namespace clotscan
