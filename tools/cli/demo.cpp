// clotscan demo: the app, on an invented hospital.
#include <cstdlib>
#include <filesystem>

#include "corpora/error.h"
#include "tools/cli/options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/serving.h"
#include "tools/demo/demo_workspace.h"

namespace clotscan::cli {
namespace {

namespace fs = std::filesystem;

// Only its owner can enter it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent) : path_(parent / "clotscan-demo-XXXXXX") {
    if (mkdtemp(path_.data()) != nullptr) return;
    throw OutputError("cannot make a folder in {}: {}", parent.string(),
                      std::generic_category().message(errno));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove(); }

  [[nodiscard]] const std::string& path() const { return path_; }

  // Renamed first, so that a thread that is still at work can add nothing.
  void remove() const {
    std::error_code ignored;
    fs::rename(path_, path_ + ".gone", ignored);
    fs::remove_all(path_ + ".gone", ignored);
  }

 private:
  std::string path_;
};

class Demo final : public Command {
 public:
  Usage usage() override {
    return {.name = "demo",
            .summary = "Invent a hospital, and open it in the browser with every page filled",
            .options = {{"--port", "N", "The port to listen on (default: a free one)",
                         Number{.value = &port_, .highest = 65'535}},
                        {"--keep", "FILE",
                         "Keep the workspace in this new file, for serve and export", Text{&kept_}},
                        seed_option(seed_),
                        threads_option(threads_)},
            .examples =
                "  clotscan demo\n"
                "  clotscan demo --port 8080 --keep demo.clotscan"};
  }

  void run() override {
    const Endings endings;
    std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is then an error, which removes the folder.
    server::ServerOptions options{.endpoint = {.port = static_cast<std::uint16_t>(port_)}};
    // A port that is taken fails now, and not after the wait. Only a started listener lets go of
    // it.
    server::listen_on(options.endpoint)->start([](const server::Request&) {
      return server::Response{};
    });
    if (kept_.empty()) {
      const TemporaryFolder folder(fs::temp_directory_path());
      options.workspace = make(folder, endings);
      serve(options, endings, [] { fmt::print(stderr, "Stopping, and removing the demo.\n"); });
    } else {
      options.workspace = make_kept(endings);
      serve(options, endings,
            [&] { fmt::print(stderr, "Stopping. 'clotscan serve {}' opens it again.\n", kept_); });
    }
  }

 private:
  // It appears whole or not at all.
  [[nodiscard]] const std::string& make_kept(const Endings& endings) const {
    const auto refuse_to_replace = [&] {
      if (!fs::exists(fs::symlink_status(kept_))) return;
      throw UsageError("{} is there already; open it with 'clotscan serve', or name a new file",
                       kept_);
    };
    refuse_to_replace();
    const TemporaryFolder folder(fs::absolute(kept_).parent_path());
    const std::string draft = make(folder, endings);
    refuse_to_replace();
    fs::rename(draft, kept_);
    return kept_;
  }

  [[nodiscard]] std::string make(const TemporaryFolder& folder, const Endings& endings) const {
    std::string current;
    std::optional<ProgressBar> bar;
    const auto show = [&](std::string_view step, std::uint64_t done, std::uint64_t total) {
      if (step != current) {
        bar.emplace(/*results=*/"");
        fmt::print(stderr, "{}\n", current = step);
      }
      bar->show("", done, total);
    };
    std::string made;
    endings.watch([&] { made = demo::make_demo(folder.path(), {seed_, threads_, show}); },
                  [&] { folder.remove(); });
    return made;
  }

  std::uint64_t port_ = 0;
  std::string kept_;
  std::uint64_t seed_ = 0;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<Demo>(); }

}  // namespace clotscan::cli
