#include "corpora/archive.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/label.h"
#include "tests/corpora/refusal.h"

namespace clotscan {
namespace {

using namespace std::string_literals;
using test::expect_refusal;

TEST(Archive, NumbersAreLittleEndianAndListsFollowTheirLength) {
  ArchiveWriter out;
  out.number<std::uint16_t>(0x0102);
  out.number<float>(1);
  out.flag(true);
  out.choice(Label::distal_dvt);
  out.string("ab");
  EXPECT_EQ(out.bytes(), "\2\1"s + "\0\0\x80\x3f"s + "\1\3" + "\2\0\0\0\0\0\0\0ab"s);
}

RC_GTEST_PROP(Archive, ReadsWhatWasWrittenAndRefusesAnyLess,
              (const std::vector<std::string>& texts, const std::vector<std::int32_t>& values)) {
  ArchiveWriter out;
  out.strings(texts);
  out.numbers<std::int32_t>(values);
  const auto reads_back = [&](std::string_view bytes) {
    ArchiveReader in(bytes, "a.model");
    const bool same = in.strings() == texts && in.numbers<std::int32_t>() == values;
    in.require_end();
    return same;
  };
  RC_ASSERT(reads_back(out.bytes()));
  const auto kept = *rc::gen::inRange<std::size_t>(0, out.bytes().size());
  RC_ASSERT_THROWS_AS(reads_back(out.bytes().substr(0, kept)), InputError);
  RC_ASSERT_THROWS_AS(reads_back(out.bytes() + 'x'), InputError);
}

TEST(Archive, RefusesAHugeListBeforeAllocatingIt) {
  // Times eight bytes each, this length wraps round to 0.
  ArchiveWriter out;
  out.number<std::uint64_t>(std::uint64_t{1} << 61);
  const auto in = [&] { return ArchiveReader(out.bytes(), "a.model"); };
  expect_refusal([&] { in().numbers<double>(); }, {"a.model: ", "longer than the file"});
  expect_refusal([&] { in().strings(); }, {"a.model: ", "longer than the file"});
}

TEST(Archive, RefusesAnUnknownChoice) {
  EXPECT_EQ(ArchiveReader("\6", "a.model").choice(Label::pe_and_dvt), Label::pe_and_dvt);
  expect_refusal([] { ArchiveReader("\7", "a.model").choice(Label::pe_and_dvt); }, {"a.model: "});
  expect_refusal([] { ArchiveReader("\2", "a.model").flag(); }, {"unknown setting"});
}

}  // namespace
}  // namespace clotscan
