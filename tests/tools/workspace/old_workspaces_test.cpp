// Workspaces that earlier releases wrote open whole. data/README.md says what each holds.
#include <filesystem>

#include "tests/tools/workspace/site.h"
#include "tools/workspace/decisions.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/storage/schema.h"
#include "tools/workspace/timeline.h"

namespace clotscan::workspace {
namespace {

class OldWorkspace : public testing::Test {
 protected:
  static std::filesystem::path fixture(std::size_t format) {
    return test::source_path(fmt::format("tests/tools/workspace/data/format_{}.db", format));
  }

  std::string copy_of(std::size_t format, std::string_view name) {
    const auto path = folder_.path() / fmt::format("{}_{}.db", name, format);
    std::filesystem::copy(fixture(format), path);
    return path;
  }

 private:
  test::TempFolder folder_;
};

TEST_F(OldWorkspace, TheLatestFormatHasAFixture) {
  EXPECT_TRUE(exists(fixture(schema_files().size())));
}

TEST_F(OldWorkspace, KeepsEveryRowThatItHad) {
  for (const std::size_t format : {1, 8}) {
    Workspace site(copy_of(format, "opened"));
    Database& database = site.database();
    database.run("ATTACH ? AS old", {copy_of(format, "untouched")});
    const auto tables = database.column<std::string>(
        "SELECT name FROM pragma_table_list WHERE schema = 'old' AND type = 'table' "
        "AND name NOT LIKE 'sqlite%'");
    ASSERT_THAT(tables, testing::Contains("labels"));
    for (const std::string& table : tables) {
      const auto columns = database.value<std::string>(
          "SELECT group_concat(format('\"%w\"', name)) FROM pragma_table_info(?, 'old')", {table});
      const std::string lost = fmt::format(
          "SELECT count(*) FROM (SELECT {0} FROM old.{1} EXCEPT SELECT {0} FROM main.{1})", columns,
          table);
      EXPECT_EQ(database.value(lost), 0) << table << " of format " << format;
    }
  }
}

TEST_F(OldWorkspace, OfFormat1GetsItsEpisodes) {
  Workspace site(copy_of(1, "site"));
  derive(site);
  EXPECT_THAT(site.database().column<std::string>("SELECT label FROM episodes"),
              testing::UnorderedElementsAre("proximal_dvt", "pe_only"));
}

TEST_F(OldWorkspace, OfFormat8ShowsItsCodersDecision) {
  Workspace site(copy_of(8, "site"));
  derive(site);
  const Timeline timeline = view_timeline(site, {}, find_patient(site, "p1"));
  EXPECT_EQ(timeline.encounters.items.at(0).audit.suggested.at(0).code, "I82.432");
  EXPECT_EQ(timeline.episodes.items.at(0).outcome, Outcome::confirmed);
}

}  // namespace
}  // namespace clotscan::workspace
