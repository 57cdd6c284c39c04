#include "corpora/output_file.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "tests/corpora/refusal.h"
#include "tests/support/files.h"

namespace clotscan {
namespace {

namespace fs = std::filesystem;

void save(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.commit();
}

class Output : public testing::Test {
 protected:
  void expect_only_file_holds(std::string_view content) {
    EXPECT_EQ(test::read_file(path), content);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  }

  test::TempFolder folder;
  std::string path = folder.write("out", "old");
};

TEST_F(Output, AppearsOnCommitForItsOwnerOnly) {
  OutputFile file(path);
  file.write("new");
  EXPECT_EQ(test::read_file(path), "old");
  file.commit();
  expect_only_file_holds("new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Output, LeavesNothingWithoutCommit) {
  OutputFile(path).write("new");
  expect_only_file_holds("old");
}

TEST_F(Output, LeavesNothingWhenKilled) {
  const auto die_writing = [&] {
    OutputFile file(path);
    file.write("new");
    raise(SIGKILL);
  };
  EXPECT_EXIT(die_writing(), testing::KilledBySignal(SIGKILL), "");
  expect_only_file_holds("old");
}

TEST_F(Output, WritesThroughLinks) {
  const fs::path link = folder.path() / "link";
  fs::create_symlink("absent", link);
  save(link, "new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(test::read_file(folder.path() / "absent"), "new");
}

TEST_F(Output, WritesIntoAPipe) {
  const fs::path fifo = folder.path() / "fifo";
  ASSERT_EQ(mkfifo(fifo.c_str(), S_IRWXU), 0);
  const int reader = open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
  save(fifo, "new");
  std::string received(3, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  EXPECT_EQ(received, "new");
  close(reader);
}

TEST_F(Output, AppendsToADescriptorThatTheShellOpened) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND);
  save("/dev/fd/" + std::to_string(descriptor), " new");
  close(descriptor);
  expect_only_file_holds("old new");
}

TEST_F(Output, FailuresNameTheCause) {
  test::expect_refusal<OutputError>([] { save("/dev/full", "x"); }, {"No space", "free some"});
  test::expect_refusal<OutputError>([&] { save(path + "s/out", ""); }, {"create its folder"});
  test::expect_refusal<OutputError>([&] { save(folder.path(), ""); }, {"directory"});
}

TEST_F(Output, NeverReplacesAnInput) {
  const std::vector<std::string> inputs{folder.path() / "." / "out"};
  EXPECT_THROW(refuse_to_replace_input(path, inputs), UsageError);
  EXPECT_NO_THROW(refuse_to_replace_input(folder.write("other", ""), inputs));
}

}  // namespace
}  // namespace clotscan
