#include <gmock/gmock.h>

#include <cstdlib>
#include <optional>

#include "models/neural/checkpoint/checkpoint.h"
#include "tests/corpora/refusal.h"
#include "tests/models/neural/checkpoint/mock_hub.h"
#include "tests/models/neural/checkpoint/tiny_files.h"

namespace clotscan::models::neural {
namespace {

namespace fs = std::filesystem;
using test::tiny_file;
using testing::ElementsAre;
using testing::IsEmpty;

class Downloads : public testing::Test {
 protected:
  void SetUp() override {
    hub.files = {{"config.json", tiny_file("config.json")},
                 {"vocab.txt", tiny_file("vocab.txt")},
                 {"pytorch_model.bin", tiny_file("legacy.bin")}};
    set("HF_ENDPOINT", hub.url + '/');
    set("XDG_CACHE_HOME", folder.path() / "store");
    for (const char* name :
         {"HF_HUB_OFFLINE", "http_proxy", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"}) {
      set(name, "");
    }
    current_path(folder.path());
  }

  void TearDown() override {
    current_path(home_);
    for (const auto& [name, value] : before_) {
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
    }
  }

  void set(const char* name, const std::string& value) {
    const char* old = std::getenv(name);
    before_.emplace(name, old == nullptr ? std::nullopt : std::optional<std::string>(old));
    setenv(name, value.c_str(), 1);
  }

  template <typename Fault = InputError>
  static void expect_refused(std::string_view reason, const std::string& name = "ward/tiny") {
    test::expect_refusal<Fault>([&] { find_checkpoint(name); }, {name, reason});
  }

  test::MockHub hub;
  test::TempFolder folder;
  fs::path cached = folder.path() / "store/clotscan/checkpoints/ward--tiny";

 private:
  fs::path home_ = fs::current_path();
  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(Downloads, ANameIsFetchedOnceFromOneCommit) {
  Progress last;
  EXPECT_EQ(find_checkpoint("ward/tiny", [&](auto, const Progress& now) { last = now; }), cached);
  EXPECT_EQ(last.bytes_done, hub.files["pytorch_model.bin"].size());
  EXPECT_EQ(last.bytes_total, last.bytes_done);
  EXPECT_EQ(read_checkpoint(cached).weights.size(), 23U);
  const std::vector<std::string> requests = hub.requests();
  EXPECT_EQ(requests.front(), "/ward/tiny/resolve/main/config.json");
  EXPECT_THAT(requests,
              testing::Contains(fmt::format("/ward/tiny/resolve/{}/vocab.txt", hub.commit)));

  EXPECT_EQ(find_checkpoint("hf://ward/tiny"), cached);
  EXPECT_EQ(find_checkpoint(cached), cached);
  EXPECT_EQ(hub.requests(), requests);
}

TEST_F(Downloads, ShardsComeWithTheirIndex) {
  for (const char* name : {"model.safetensors.index.json", "model-00001-of-00002.safetensors",
                           "model-00002-of-00002.safetensors"}) {
    hub.files[name] = tiny_file(name);
  }
  EXPECT_EQ(read_checkpoint(find_checkpoint("ward/tiny")).weights.size(), 23U);
  EXPECT_FALSE(exists(cached / "pytorch_model.bin"));
}

TEST_F(Downloads, AChangedOrCutFileIsNotKept) {
  const auto spoil = [&](std::string_view file, auto change) {
    hub.meddle = [=](const std::string& path, std::string& answer) {
      if (path.ends_with(file) && answer.starts_with("HTTP/1.1 200")) change(answer);
    };
  };
  spoil("vocab.txt", [](std::string& answer) { ++answer.back(); });
  expect_refused("vocab.txt: what came does not have the hash");
  spoil("vocab.txt", [](std::string& answer) { answer = test::replaced(answer, "ETag", "Note"); });
  expect_refused("no hash");
  spoil(".bin", [](std::string& answer) { ++answer.back(); });
  expect_refused("pytorch_model.bin: what came does not have the hash");
  spoil(".bin", [](std::string& answer) { answer.pop_back(); });
  expect_refused("partial file");
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(cached), {}),
              ElementsAre(cached / "vocab.txt"));

  spoil("", [](std::string&) {});
  EXPECT_EQ(read_checkpoint(find_checkpoint("ward/tiny")).weights.size(), 23U);
}

TEST_F(Downloads, AMistypedFolderNeverBecomesARequest) {
  folder.write("ours/tuned/config.json", "{}");
  for (const char* path :
       {"tuned", "ours/tunde", "uors/tuned", "./ward/tiny", "../tiny", "/ward/tiny", "~/tiny",
        "ward/tiny/", "a/b/c", "Models/tiny", "ward/my tiny", "", "ours/tuned/config.json",
        "hf://ward/..", "ward/tiny?x"}) {
    expect_refused("is not a folder", path);
  }
  EXPECT_THAT(hub.requests(), IsEmpty());
  find_checkpoint("hf://ours/tiny");
  EXPECT_EQ(hub.requests().front(), "/ours/tiny/resolve/main/config.json");
}

TEST_F(Downloads, AModelThatCannotBeUsedIsRefusedBeforeItsWeights) {
  hub.files["config.json"] = R"({"model_type": "gpt2"})";
  test::expect_refusal([] { find_checkpoint("biobert"); }, {"\"gpt2\""});
  EXPECT_THAT(hub.requests(),
              testing::Each("/dmis-lab/biobert-base-cased-v1.1/resolve/main/config.json"));
  hub.files.clear();
  expect_refused("no such model");
}

TEST_F(Downloads, WithoutTheHubItSaysWhichFilesToCarryOver) {
  hub.meddle = [](const std::string&, std::string& answer) { answer.clear(); };
  expect_refused<HubUnreachable>("tokenizer.json (or vocab.txt) and model.safetensors");
  set("HF_HUB_OFFLINE", "1");
  expect_refused<HubUnreachable>("HF_HUB_OFFLINE is set");
  EXPECT_EQ(hub.requests().size(), 1U);
}

TEST_F(Downloads, AProxyIsUsed) {
  test::MockHub proxy;
  proxy.files = hub.files;
  set("http_proxy", proxy.url);
  find_checkpoint("ward/tiny");
  EXPECT_EQ(proxy.requests().front(), hub.url + "/ward/tiny/resolve/main/config.json");
  EXPECT_THAT(hub.requests(), IsEmpty());
}

}  // namespace
}  // namespace clotscan::models::neural
