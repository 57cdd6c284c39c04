#include "models/model_file.h"

#include <gmock/gmock.h>

#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan::models {
namespace {

using namespace std::string_literals;
using test::expect_refusal;

std::string sealed() {
  ArchiveWriter content;
  content.number<std::uint8_t>(7);
  return seal_model("toy", content);
}

void expect_refused(const std::string& bytes, std::string_view cause) {
  expect_refusal([&] { ModelFile::from_bytes(bytes, "a.model", "toy"); }, {"a.model: ", cause});
}

TEST(ModelFile, HasTheDocumentedLayout) {
  const std::string bytes = sealed();
  EXPECT_EQ(bytes.substr(0, 24), "\211CLOTSCAN\r\n\32"s + "\1\0\0\0"s + "\14\0\0\0\0\0\0\0"s);
  // From Python's hashlib.blake2b(payload, digest_size=32).
  EXPECT_EQ(bytes.substr(24, 4), "\xfe\x09\x47\xb5");
  EXPECT_EQ(bytes.substr(56), "\3\0\0\0\0\0\0\0toy\7"s);
}

TEST(ModelFile, IsTheSameFromAPathAndFromBytes) {
  const test::TempFolder folder;
  const ModelFile file(folder.write("a.model", sealed()), "toy");
  EXPECT_EQ(file.content().number<std::uint8_t>(), 7);
  EXPECT_EQ(file.fingerprint(), ModelFile::from_bytes(sealed(), "a", "toy").fingerprint());
}

TEST(ModelFile, RefusesEveryCutAndEveryChangedBit) {
  const std::string whole = sealed();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    expect_refused(whole.substr(0, at), "cut short");
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed = whole;
      changed[at] = static_cast<char>(changed[at] ^ 1 << bit);
      expect_refused(changed, "");
    }
  }
}

TEST(ModelFile, SaysWhatIsWrong) {
  expect_refused("report_id,text\n", "not a Clotscan model");
  expect_refused(sealed().erase(9, 1), "copied as text");
  expect_refused(sealed().replace(12, 1, "\2"), "has format 2, and this release reads up to 1");
  expect_refused(sealed().replace(64, 1, "b"), "checksum");
  expect_refused(sealed() + '\n', "bytes after its end");
  expect_refused(seal_model("risk model", {}), "holds a risk model, and this command needs a toy");
}

TEST(ModelFile, NamesAPathThatCannotBeRead) {
  const test::TempFolder folder;
  for (const std::string path : {folder.path(), folder.path() / "absent"}) {
    expect_refusal([&] { const ModelFile file(path, "toy"); }, {path, "cannot read the model"});
  }
}

}  // namespace
}  // namespace clotscan::models
