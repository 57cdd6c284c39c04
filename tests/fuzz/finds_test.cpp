// Every input on which the fuzzer once found a fault lies in finds/, in a folder for its target.
#include <gmock/gmock.h>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace clotscan::fuzz {
namespace {

TEST(FuzzFinds, AreReadOrRefused) {
  std::size_t tried = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(test::source_path("tests/fuzz/finds"))) {
    if (!file.is_regular_file()) continue;
    const std::string name = file.path().parent_path().filename();
    const auto target = std::ranges::find(targets(), name, &Target::name);
    ASSERT_NE(target, targets().end()) << file;
    EXPECT_NO_THROW(target->run(test::read_file(file))) << file;
    ++tried;
  }
  EXPECT_GT(tried, 0U);
}

}  // namespace
}  // namespace clotscan::fuzz
