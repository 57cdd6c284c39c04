// No label that the server has acknowledged is ever lost.
#include <sqlite3.h>
#include <sys/resource.h>

#include <csignal>
#include <semaphore>
#include <thread>

#include "corpora/rng.h"
#include "tests/tools/server/served.h"
#include "tools/workspace/reports.h"

namespace clotscan::test {
namespace {

struct Acknowledged {
  std::int64_t report;
  std::int64_t entry;
  std::string note;
};

class Durability : public ServerTest {
 protected:
  static constexpr int report_count = 50;

  Durability() { import(numbered_reports(report_count)); }

  // The note doubles as the key, and makes each label one of its kind.
  static Reply save(Client& client, const std::string& note, std::vector<Acknowledged>& saved) {
    const auto report =
        static_cast<std::int64_t>(1 + std::hash<std::string>()(note) % report_count);
    Reply reply =
        client.send("POST", fmt::format("/api/reports/{}/labels", report),
                    {{"key", note}, {"label", "pe_only"}, {"note", note}, {"next", true}});
    if (reply.status == 200) saved.push_back({report, reply.value()["entry"]["id"], note});
    return reply;
  }

  void expect_whole(const std::vector<Acknowledged>& saved) {
    workspace::Workspace workspace(path);
    std::multimap<std::string, workspace::Event> stored;
    for (int key = 1; key <= report_count; ++key) {
      for (const auto& event : view_report(workspace, {}, workspace::ReportKey{key}).history) {
        stored.emplace(event.note, event);
      }
    }
    for (const auto& [report, entry, note] : saved) {
      ASSERT_EQ(stored.count(note), 1U) << note;
      const workspace::Event& event = stored.find(note)->second;
      EXPECT_EQ(event.id, workspace::EventId{entry});
      EXPECT_EQ(event.report, workspace::ReportKey{report});
      EXPECT_EQ(event.label, Label::pe_only);
    }
    EXPECT_EQ(integrity(), "ok");
  }

 private:
  [[nodiscard]] std::string integrity() const {
    sqlite3* database = nullptr;
    std::string verdict;
    const auto add = [](void* to, int, char** cells, char**) {
      *static_cast<std::string*>(to) += cells[0];
      return 0;
    };
    sqlite3_open(path.c_str(), &database);
    sqlite3_exec(database, "PRAGMA integrity_check", add, &verdict, nullptr);
    sqlite3_close(database);
    return verdict;
  }
};

TEST_F(Durability, EveryAcknowledgedLabelSurvivesFiftyKills) {
  constexpr int kills = 50;
  std::array<std::vector<Acknowledged>, 3> saved;
  Rng rng(1);
  for (int round = 0; round < kills; ++round) {
    start();
    // All sign in first, so that the test itself has the workspace closed at the kill.
    std::vector<Client> clients;
    clients.reserve(saved.size());
    for (std::size_t i = 0; i < saved.size(); ++i)
      clients.push_back(browser(fmt::format("a{}", i)));
    std::counting_semaphore<> answered(0);
    std::vector<std::jthread> annotators;
    annotators.reserve(saved.size());
    for (std::size_t i = 0; i < saved.size(); ++i) {
      annotators.emplace_back([&, i] {
        // Each goes on until the server is gone. Its first label is the one that was cut off.
        const auto note = [&] { return fmt::format("label {} of {}", saved[i].size(), i); };
        while (const int status = save(clients[i], note(), saved[i]).status) {
          EXPECT_EQ(status, 200);
          answered.release();
        }
      });
    }
    for (int i = 0; i < 3; ++i) answered.acquire();
    std::this_thread::sleep_for(std::chrono::microseconds(rng() % 5000));
    ASSERT_EQ(server->end_with(SIGKILL), SIGKILL);
  }
  std::vector<Acknowledged> all;
  for (const auto& own : saved) all.insert(all.end(), own.begin(), own.end());
  EXPECT_GE(all.size(), 3U * kills);
  expect_whole(all);
}

TEST_F(Durability, AFullDiskGivesAnErrorAndTheLabelIsSavedOnceThereIsRoom) {
  start();
  Client client = admin();
  client.wait_for_training();
  // With this limit on the server, its files cannot grow much: what a full disk does.
  const auto limit_files = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server->pid, RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  const rlim_t room = std::filesystem::file_size(path + "-wal") + 500'000;
  limit_files(room);
  std::vector<Acknowledged> saved;
  const auto note = [&] { return fmt::format("label number {}", saved.size()); };
  Reply reply = save(client, note(), saved);
  while (reply.status == 200 && saved.size() < 1000) reply = save(client, note(), saved);
  EXPECT_EQ(reply.status, 507);
  EXPECT_THAT(reply.body, testing::HasSubstr("disk"));
  EXPECT_FALSE(saved.empty());
  EXPECT_EQ(client.send_bytes("POST", "/api/uploads?name=a.csv", std::string(room + 1, 'a')).status,
            507);
  EXPECT_TRUE(std::filesystem::is_empty(path + "-transfers"));

  limit_files(RLIM_INFINITY);
  EXPECT_EQ(save(client, note(), saved).status, 200);
  EXPECT_EQ(client.wait_for_training()["state"], "idle");
  server.reset();
  expect_whole(saved);
}

}  // namespace
}  // namespace clotscan::test
