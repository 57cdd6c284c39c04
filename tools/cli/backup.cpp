// clotscan backup: copies a workspace, even while it is being served.
#include "tools/workspace/backup.h"

#include "tools/cli/endings.h"
#include "tools/cli/options.h"

namespace clotscan::cli {
namespace {

class Backup final : public Command {
 public:
  Usage usage() override {
    return {.name = "backup",
            .summary = "Copy a workspace; it is safe while serving",
            .options = {{"WORKSPACE", "", "The workspace's file", Text{&path_}},
                        {"-o,--output", "FILE", "The copy, which is a workspace itself",
                         Text{&output_}},
                        threads_option(threads_)},
            .examples = "  clotscan backup site.db -o /backups/site-monday.db"};
  }

  void run() override {
    const auto copy = [&] {
      workspace::Workspace site(path_);
      workspace::back_up(site, {}, output_);
    };
    Endings().watch(copy, [&] { workspace::remove_unfinished_backups(output_); });
    fmt::print(stderr, "Copied {} to {}\n", path_, output_);
  }

 private:
  std::string path_;
  std::string output_;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> backup_command() { return std::make_unique<Backup>(); }

}  // namespace clotscan::cli
