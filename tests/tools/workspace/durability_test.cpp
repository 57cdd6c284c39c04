// The file itself: who may read it, what it refuses, and what it survives.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/tools/workspace/site.h"
#include "tools/workspace/backup.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {
namespace {

namespace fs = std::filesystem;

std::string integrity(Workspace& workspace) {
  return workspace.database().value<std::string>("PRAGMA integrity_check");
}

// While it lasts, no file of this process grows past `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(std::uintmax_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_F(Site, TheFileItsSideFilesAndItsBackupAreForTheOwnerOnly) {
  back_up(site, eve, folder.path() / "copy.db");
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder.path())) {
    names.push_back(entry.path().filename());
    EXPECT_EQ(entry.status().permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_THAT(names,
              testing::UnorderedElementsAre("site.db", "site.db-wal", "site.db-shm", "copy.db"));
}

TEST_F(Site, AMissingForeignOrNewerFileIsRefusedByName) {
  expect_refusal([&] { Workspace(folder.path() / "none.db"); }, {"none.db", "clotscan import"});
  const fs::path table = folder.write("table.csv", three_reports);
  expect_refusal([&] { Workspace(table, {.create = true}); },
                 {"table.csv", "not a Clotscan workspace"});
  EXPECT_EQ(test::read_file(table), three_reports);

  site.database().run_script("PRAGMA user_version = 99");
  expect_refusal([&] { Workspace{path}; }, {"site.db", "schema 99", "newer Clotscan"});
  site.database().run_script("PRAGMA application_id = 0");
  expect_refusal([&] { Workspace(path, {.create = true}); },
                 {"site.db", "not a Clotscan workspace"});
}

TEST_F(Site, NoStatementCanChangeOrRemoveALabelOrALineOfTheLog) {
  import(three_reports);
  label(ann, report_a, Label::no_vte);
  for (const char* sql : {"UPDATE labels SET label = 'pe_only'", "DELETE FROM labels",
                          "REPLACE INTO labels SELECT * FROM labels", "UPDATE log SET user = NULL",
                          "DELETE FROM log"}) {
    expect_refusal<Error>([&] { site.database().run(sql); }, {"append-only"});
  }
}

TEST_F(Site, AnImportSaysSoIfTheDiskFillsAfterItIsSaved) {
  ImportOptions options;
  options.on_deriving = [](std::size_t, std::size_t) { throw StorageError("the disk is full"); };
  const std::vector<std::string> files{
      folder.write("one.csv", "id,mrn,text\n1,p,Acute thrombus in the left popliteal vein.\n")};
  EXPECT_THAT(import_files(site, {}, files, options).notes,
              testing::Contains(HasSubstr("not up to date: the disk is full")));
  EXPECT_EQ(count_reports(site).reports, 1);
}

TEST_F(Site, AFullDiskIsAnErrorAndDoesNoDamage) {
  import(three_reports);
  const std::vector<std::string> more{folder.write("more.csv", numbered_reports(3000))};
  std::size_t saved = 0;
  {
    const FileSizeLimit limit(fs::file_size(path + "-wal") + 200'000);
    expect_refusal<StorageError>([&] { import_files(site, {}, more, {}); },
                                 {"site.db", "disk is full"});
    expect_refusal<StorageError>(
        [&] {
          for (; saved < 1000; ++saved) label(ann, report_a, Label::no_vte);
        },
        {"disk is full"});
    EXPECT_EQ(count_reports(site).reports, 3);
  }
  {
    const FileSizeLimit limit(20'000);
    expect_refusal<StorageError>([&] { back_up(site, eve, folder.path() / "copy.db"); },
                                 {"copy.db"});
  }
  for (const auto& entry : fs::directory_iterator(folder.path())) {
    EXPECT_THAT(entry.path().string(), Not(HasSubstr("copy")));
  }
  EXPECT_EQ(view(report_a).history.size(), saved);
  EXPECT_EQ(import_files(site, {}, more, {}).added, 3000);
  EXPECT_EQ(integrity(site), "ok");
}

// No connection may be open across a fork, so these two make their own workspace.
class Killed : public testing::Test {
 protected:
  Killed() {
    Workspace site(path, {.create = true});
    import_files(site, {}, {folder.write("in.csv", three_reports)}, {});
    user = add_user(site, {}, "ann", Role::annotator).id;
  }

  // `work` runs in another process, and calls its argument after each step. Returns how many
  // steps had been acknowledged when the process died.
  static std::size_t kill_after(std::size_t steps, auto work) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      work([&] { std::ignore = write(ends[1], "x", 1); });
      _exit(0);
    }
    close(ends[1]);
    std::size_t done = 0;
    for (char byte = 0; read(ends[0], &byte, 1) == 1;) {
      if (++done == steps) kill(child, SIGKILL);
    }
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
    return done;
  }

  test::TempFolder folder;
  std::string path = folder.path() / "site.db";
  UserId user{};
};

TEST_F(Killed, EveryAcknowledgedLabelIsThere) {
  std::size_t before = 0;
  for (std::size_t round = 1; round <= 10; ++round) {
    const std::size_t acknowledged = kill_after(round, [&](auto acknowledge) {
      for (Workspace site(path);; acknowledge())
        save(site, user, {.report = report_a, .label = Label::no_vte});
    });
    Workspace site(path);
    const std::size_t after = list_history(site, user, {}).total;
    EXPECT_THAT(after - before, testing::AnyOf(acknowledged, acknowledged + 1));
    EXPECT_EQ(integrity(site), "ok");
    before = after;
  }
}

TEST_F(Killed, AnImportLeavesNothingAndCanBeRunAgain) {
  const std::vector<std::string> files{folder.write("a.csv", "id,text\nA,No DVT.\n"),
                                       folder.write("b.csv", numbered_reports(600))};
  kill_after(2, [&](auto acknowledge) {
    Workspace site(path);
    import_files(site, {}, files, {.on_progress = [&](std::size_t rows, const Progress&) {
                   acknowledge();
                   if (rows > 1) pause();
                 }});
  });
  Workspace site(path);
  EXPECT_EQ(count_reports(site).reports, 3);
  EXPECT_FALSE(view_report(site, {}, report_a).next);
  const ImportSummary summary = import_files(site, {}, files, {});
  EXPECT_EQ(summary.added, 600);
  EXPECT_EQ(summary.new_versions, 1);
}

TEST_F(Site, ABackupTakenWhileLabellingIsWhole) {
  import(three_reports);
  label(ann, report_a, Label::proximal_dvt);
  const std::string copy_path = folder.path() / "copy.db";
  {
    const std::jthread labeller([&](const std::stop_token& stop) {
      for (Workspace own(path); !stop.stop_requested();)
        save(own, ben, {.report = report_b, .label = Label::no_vte});
    });
    for (int i = 0; i < 3; ++i) back_up(site, eve, copy_path);
  }
  Workspace copy(copy_path);
  EXPECT_EQ(integrity(copy), "ok");
  EXPECT_EQ(view_report(copy, {}, report_a).standing.label, Label::proximal_dvt);
  expect_refusal<UsageError>([&] { back_up(site, eve, copy_path); }, {"in use"});
}

TEST_F(Site, ABackupRemovesWhatAKilledOneLeft) {
  const fs::path left = folder.write("copy.db.clotscan-draft-a1B2c3", "half");
  const fs::path other = folder.write("copy.db.part-second", "the user's own");
  back_up(site, eve, folder.path() / "copy.db");
  EXPECT_FALSE(exists(left));
  EXPECT_TRUE(exists(other));
}

TEST_F(Site, NeitherABackupNorAnExportReplacesWhatItShouldNot) {
  for (const std::string& target : {path, path + "-wal"}) {
    EXPECT_THROW(back_up(site, eve, target), UsageError);
    EXPECT_THROW(export_table(site, eve, target, {}), UsageError);
  }
  EXPECT_THROW(back_up(site, eve, folder.write("table.csv", three_reports)), UsageError);
  back_up(site, eve, folder.path() / "copy.db");
  EXPECT_THROW(export_table(site, eve, folder.path() / "copy.db", {}), UsageError);
}

}  // namespace
}  // namespace clotscan::workspace
