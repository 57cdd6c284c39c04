#include "corpora/table/table_writer.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "tests/corpora/refusal.h"
#include "tests/corpora/table/rows.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

using test::Rows;

class Writer : public testing::Test {
 protected:
  std::string write_typed(TableFormat format) {
    TableWriter writer(path, format,
                       {{"t"},
                        {"b", ColumnType::boolean},
                        {"i", ColumnType::integer},
                        {"r", ColumnType::real},
                        {"j", ColumnType::json}});
    RowBatch rows = writer.batch();
    writer.append(rows.text("a\"\n\x01").boolean(false).integer(-3).real(-0.25).json("[1,2]"));
    writer.append(rows.text("").boolean(true).null().real(NAN).json(""));
    writer.finish();
    return test::read_file(path);
  }

  std::string write_text(const Rows& table, TableFormat format) {
    std::vector<Column> columns;
    for (const std::string& name : table[0]) columns.push_back({name});
    TableWriter writer(path, format, columns);
    RowBatch rows = writer.batch();
    for (const auto& row : std::span(table).subspan(1)) {
      for (const std::string& cell : row) rows.text(cell);
    }
    writer.append(rows);
    writer.finish();
    return test::read_file(path);
  }

  test::TempFolder folder;
  std::string path = folder.path() / "out";
};

TEST_F(Writer, SpellsEachTypeAsItsFormatDoes) {
  EXPECT_EQ(write_typed(TableFormat::csv),
            "t,b,i,r,j\n\"a\"\"\n\x01\",false,-3,-0.25,\"[1,2]\"\n,true,,,\n");
  EXPECT_EQ(write_typed(TableFormat::jsonl),
            R"({"t":"a\"\n\u0001","b":false,"i":-3,"r":-0.25,"j":[1,2]}
{"t":null,"b":true,"i":null,"r":null,"j":null}
)");
  write_typed(TableFormat::parquet);
  EXPECT_EQ(test::read_rows(path), (Rows{{"t", "b", "i", "r", "j"},
                                         {"a\"\n\x01", "false", "-3", "-0.25", "[1,2]"},
                                         {"", "true", "", "", ""}}));
}

TEST_F(Writer, CsvCellsCannotRunAsFormulas) {
  EXPECT_EQ(write_text({{"=h"}, {"=1+1"}, {" @x"}, {"- No PE"}, {"+1+1"}, {"-5.5"}, {"a;=1"}},
                       TableFormat::csv),
            "'=h\n'=1+1\n' @x\n'- No PE\n'+1+1\n-5.5\n\"a;=1\"\n");
}

TEST_F(Writer, WhatIsWrittenReadsBack) {
  EXPECT_TRUE(rc::check([&] {
    const auto piece =
        rc::gen::element<std::string>("\"", ",", ";", "\t", "\n", "\r", " ", "'", "=", "-", "1",
                                      "é", "\\", "}", std::string(1, '\0'));
    Rows table{{"id", "text"}};
    for (int row = *rc::gen::inRange(1, 5); row > 0; --row) {
      // The ID is long enough that a NUL in the text does not pass for UTF-16.
      table.push_back({"report-" + std::to_string(row), ""});
      for (int count = *rc::gen::inRange(0, 6); count > 0; --count) table.back()[1] += *piece;
    }
    write_text(table, *rc::gen::element(TableFormat::csv, TableFormat::tsv, TableFormat::jsonl,
                                        TableFormat::parquet));
    RC_ASSERT(test::read_rows(path) == table);
  }));
}

TEST_F(Writer, AnEmptyTableKeepsItsColumns) {
  write_text({{"id", "text"}}, TableFormat::parquet);
  EXPECT_EQ(test::read_rows(path), (Rows{{"id", "text"}}));
}

TEST_F(Writer, RefusesTwoColumnsOfOneName) {
  test::expect_refusal<UsageError>([&] { write_text({{"a", "a"}}, TableFormat::csv); }, {"\"a\""});
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(OutputFormat, ComesFromTheFlagAndThenTheExtension) {
  EXPECT_EQ(output_format("", "-"), TableFormat::csv);
  EXPECT_EQ(output_format("", "a.PARQUET"), TableFormat::parquet);
  EXPECT_EQ(output_format("jsonl", "a.json"), TableFormat::jsonl);
  EXPECT_THROW(output_format("", "a.xlsx"), UsageError);
  EXPECT_THROW(output_format("xml", "a.csv"), UsageError);
}

}  // namespace
}  // namespace clotscan
