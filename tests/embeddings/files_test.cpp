// The formats of other tools.
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include "embeddings/files/matrix_formats.h"
#include "embeddings/files/word2vec_format.h"
#include "tests/corpora/refusal.h"
#include "tests/embeddings/rows.h"

namespace clotscan::embeddings {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

// 1, 2, -2 and 0.5 as little-endian float32.
const std::string one = "\0\0\x80\x3f"s;
const std::string two = "\0\0\0\x40"s;
const std::string minus_two = "\0\0\0\xc0"s;
const std::string half = "\0\0\0\x3f"s;

class VectorFiles : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<const WordVectors> read(std::string_view content,
                                                        std::string_view name = "words.txt") const {
    return read_word_vectors(ByteStream(folder.write(name, content)));
  }

  [[nodiscard]] std::string written(const auto& write) const {
    OutputFile file(folder.path() / "out");
    write(file);
    file.commit();
    return test::read_file(folder.path() / "out");
  }

  static std::vector<float> row(const Vectorizer& vectors, std::string_view text) {
    Vectorizer::Scratch scratch;
    return test::filled(vectors.transform(text, scratch), vectors.columns());
  }

  static Matrix sparse_rows() {
    Matrix matrix = Matrix::sparse(3);
    matrix.append({std::vector{1.0F, 0.5F}, std::vector{0U, 2U}});
    matrix.append({});
    return matrix;
  }

  test::TempFolder folder;
};

TEST_F(VectorFiles, AReportIsTheMeanOfItsKnownWordsInEveryFormat) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"glove.txt", "acute 1 2\nthrombus -2 0.5\n"},
      {"word2vec.vec", "2 2\nacute 1.0 2.0 \nthrombus -2.0 5e-1 \n"},
      {"windows.txt",
       "\xEF\xBB\xBF"
       "2 2\r\nacute\t1\t2\r\n\r\nthrombus -2 0.5"},
      {"word2vec.bin", "2 2\nacute " + one + two + "\nthrombus " + minus_two + half + "\n"},
      {"gensim.bin", "2 2\nacute " + one + two + "thrombus " + minus_two + half}};
  for (const auto& [name, content] : files) {
    EXPECT_THAT(row(*read(content, name), "Acute, unknown thrombus."), ElementsAre(-0.5, 1.25))
        << name;
  }
}

TEST_F(VectorFiles, EntriesThatAreNoWordOfAReportArePassedOver) {
  const auto vectors =
      read(", 9 9\n's 9 9\n1999 9 9\ndeep vein 9 9\nve\xC3 9 9\nVein 1 1e-60\nvein 9 9\n");
  EXPECT_EQ(vectors->vocabulary().size(), 1U);
  EXPECT_THAT(row(*vectors, "deep vein's 1999"), ElementsAre(1, 0));
}

TEST_F(VectorFiles, BadFilesAreRefusedWithTheirNameThePlaceAndTheCause) {
  const std::vector<std::array<std::string, 3>> files{
      {"a.txt", "", "empty"},
      {"a.txt", "report_id,text\n", "from 1 to 2048 numbers"},
      {"a.txt", "1 99999999999\n", "from 1 to 2048 numbers"},
      {"a.txt", "clot 1 2\nvein 1\n", "after 1 entries (the next has too few"},
      {"a.txt", "clot 1 2\nvein 1 2 3\n", "too many"},
      {"a.txt", "clot 1,5 2\n", "text in place of a number"},
      {"a.txt", "clot nan 2\n", "not finite"},
      {"a.txt", "clot 1e60 2\n", "not finite"},
      {"a.txt", "99999999999 2\nclot 1 2\n", "promises 99999999999"},
      {"a.txt", "; 1 2\n", "no entry is a word"},
      {"a.txt", std::string(2 << 20, 'x'), "no end"},
      {"a.vec", "1 2\nclot " + one + two, "named .bin"},
      {"a.bin", "1 2\nclot " + one, "cut short"},
      {"a.bin", "2 2\nclot " + one + two, "promises 2"}};
  for (const auto& [name, content, cause] : files) {
    test::expect_refusal([&] { return read(content, name); }, {cause, name});
  }
}

TEST_F(VectorFiles, AFileOfManyPiecesReadsBackAsWritten) {
  const WeightTable table = WeightTable::random(26 * 26UL, 150, Rng(1));
  std::vector<std::string> words(table.rows());
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = {static_cast<char>('a' + (i / 26)), static_cast<char>('a' + (i % 26))};
  for (const auto& [name, write] :
       {std::pair("a.vec", &write_word2vec_text), std::pair("a.bin", &write_word2vec_binary)}) {
    const auto vectors = read(written([&](OutputFile& file) { write(file, table, words); }), name);
    for (std::size_t i = 0; i < words.size(); ++i) {
      ASSERT_EQ(row(*vectors, words[i]), test::filled({table.row(i)}, table.dimensions())) << name;
    }
  }
}

TEST_F(VectorFiles, NpyIsWhatNumpySaves) {
  const std::string zero(4, '\0');
  const std::string fields = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3)}";
  EXPECT_EQ(written([](OutputFile& file) { write_npy(file, sparse_rows()); }),
            "\x93NUMPY\x01\x00v\x00"s + fields + std::string(117 - fields.size(), ' ') + "\n" +
                one + zero + half + zero + zero + zero);
}

TEST_F(VectorFiles, NpyRefusesSparseRowsThatWouldFillADisk) {
  Matrix matrix = Matrix::sparse(2'000'000'000);
  matrix.append({});
  OutputFile file(folder.path() / "rows.npy");
  test::expect_refusal<UsageError>([&] { write_npy(file, matrix); }, {"8 GB", "svmlight"});
}

TEST_F(VectorFiles, SvmlightNumbersLabelsAndKeepsAnIdOnItsLine) {
  const auto with_labels = [&](const std::string& first, const std::string& second) {
    const std::vector<Report> reports{{.id = "a", .label = first}, {.id = "b\nc", .label = second}};
    return written([&](OutputFile& file) { write_svmlight(file, sparse_rows(), reports); });
  };
  EXPECT_EQ(with_labels("pe", "no_vte"), "1 1:1 3:0.5 # a\n0 # b c\n");
  EXPECT_EQ(with_labels("-1", "7"), "-1 1:1 3:0.5 # a\n7 # b c\n");
  EXPECT_EQ(with_labels("pe", ""), "0 1:1 3:0.5 # a\nnan # b c\n");
  EXPECT_EQ(with_labels("", ""), "0 1:1 3:0.5 # a\n0 # b c\n");
}

}  // namespace
}  // namespace clotscan::embeddings
