// clotscan export: a workspace's labels, predictions, findings, history, log or audit, as a table.
#include "corpora/table/table_writer.h"
#include "tools/cli/options.h"
#include "tools/workspace/names.h"

namespace clotscan::cli {
namespace {

using workspace::ExportKind;

class Export final : public Command {
 public:
  Usage usage() override {
    return {.name = "export",
            .summary = "Write a workspace's labels, predictions, findings or audit as a table",
            .options = {{"WORKSPACE", "", "The workspace's file", Text{&path_}},
                        {"--what", "TABLE",
                         "classes (default): each report's label, or else its prediction; labels; "
                         "predictions; findings; history; log; audit",
                         Text{.value = &what_,
                              .choices = {"classes", "labels", "predictions", "findings", "history",
                                          "log", "audit"}}},
                        {"--with-text", "", "Include free text: reports, evidence and notes",
                         Flag{&with_text_}},
                        format_option(format_),
                        output_option(output_),
                        threads_option(threads_)},
            .examples =
                "  clotscan export site.db -o classes.csv\n"
                "  clotscan export site.db --what labels --with-text -o labelled.jsonl"};
  }

  void run() override {
    const workspace::ExportOptions options{.kind = *workspace::from_name<ExportKind>(what_),
                                           .format = output_format(format_, output_),
                                           .with_text = with_text_};
    workspace::Workspace site(path_);
    const std::size_t rows = workspace::export_table(site, {}, output_, options);
    const bool lacks_text = !with_text_ && options.kind != ExportKind::log;
    fmt::print(stderr, "Rows: {}{}\n", fmt::group_digits(rows),
               lacks_text ? " (without free text; --with-text adds it)" : "");
  }

 private:
  std::string path_;
  std::string what_ = "classes";
  bool with_text_ = false;
  std::string format_;
  std::string output_;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace clotscan::cli
