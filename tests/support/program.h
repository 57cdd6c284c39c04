// Runs the program itself, as a user's shell does. Link clotscan::program_tests to use it.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "tests/support/files.h"

namespace clotscan::test {

struct Outcome {
  int exit_code;
  std::string out;
  std::string err;
};

// Each test gets a folder of its own, which holds the sample reports as reports.csv.
class ProgramTest : public testing::Test {
 protected:
  ProgramTest() {
    std::filesystem::copy(source_path("corpora/samples/reports.csv"), folder.path());
  }

  // Runs a line of shell in the folder, with `clotscan` on the PATH.
  Outcome shell(std::string_view line) const {
    const std::string script =
        fmt::format("cd '{}' && PATH='{}':$PATH && ({}) </dev/null >.out 2>.err",
                    folder.path().string(), CLOTSCAN_PROGRAM_DIR, line);
    const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  // The standard output of a line that must succeed.
  std::string output_of(std::string_view line) const {
    const Outcome run = shell(line);
    EXPECT_EQ(run.exit_code, 0) << line << '\n' << run.err;
    return run.out;
  }

  [[nodiscard]] std::string read(std::string_view name) const {
    return read_file(folder.path() / name);
  }

  [[nodiscard]] bool exists(std::string_view name) const {
    return std::filesystem::exists(folder.path() / name);
  }

  [[nodiscard]] bool is_owner_only(std::string_view name) const {
    using std::filesystem::perms;
    return status(folder.path() / name).permissions() == (perms::owner_read | perms::owner_write);
  }

  TempFolder folder;
};

}  // namespace clotscan::test
