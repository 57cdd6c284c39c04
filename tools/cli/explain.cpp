// clotscan explain: how much each word of a report weighs in its class.
#include <fmt/ranges.h>

#include <atomic>
#include <optional>

#include "corpora/error.h"
#include "corpora/output_file.h"
#include "corpora/parallel.h"
#include "corpora/table/row_batch.h"
#include "models/class_names.h"
#include "models/explanation/word_weights.h"
#include "tools/cli/classification.h"
#include "tools/cli/options.h"
#include "tools/cli/run_record.h"
#include "tools/web/report_page.h"

namespace clotscan::cli {
namespace {

class Page {
 public:
  explicit Page(const std::string& path) : file_(path) {}

  // `members` are those of the report's line of output.
  void add(std::string_view members, std::string_view text) {
    constexpr std::size_t most_shown = 1000;
    if (++reports_ > most_shown) return;
    shown_.push_back(fmt::format(R"({{{},"text":{}}})", members, json_string(text)));
  }

  void finish(const models::ClassifierInfo& model) {
    std::vector<std::string> classes = model.classes;
    for (std::string& name : classes) name = json_string(name);
    web::write_report_page(
        fmt::format(
            R"({{"kind":"explanation","model":{},"class_names":[{}],"total":{},"reports":[{}]}})",
            json_string(model.model), fmt::join(classes, ","), reports_, fmt::join(shown_, ",")),
        file_);
    file_.commit();
  }

 private:
  OutputFile file_;
  std::vector<std::string> shown_;
  std::size_t reports_ = 0;
};

class Explain final : public Command {
 public:
  Usage usage() override {
    return {.name = "explain",
            .summary = "Weigh the words behind each report's class, as JSON Lines and as a page",
            .options = settings_.options_after(
                {{"INPUT", "", "Reports, as for classify", List{&settings_.inputs}},
                 {"--report", "FILE", "Also write an HTML page, with the words highlighted",
                  Text{&page_}},
                 {"--class", "NAME", "Weigh the words for this class (default: each report's own)",
                  Text{&class_}},
                 {"--orders", "N", "Orders in which sentences are tried (0: 16, or 4 for BERT)",
                  Number{&orders_, 0, 1000}},
                 {"--words", "N", "Words weighed in a report (0: 500, or 50 for BERT)",
                  Number{&words_}},
                 seed_option(seed_)}),
            .examples =
                "  clotscan explain reports.csv --model site.model -o weights.jsonl\n"
                "  clotscan explain errors.csv --model site.model --report why.html\n"
                "  clotscan explain report.txt --model site.model --class pe_only"};
  }

  void run() override {
    check_call();
    const auto classifier = open_classifier(settings_);
    models::Explainer explainer(*classifier, options(classifier->info()), settings_.threads);
    ReportInput input(settings_.inputs, settings_.reading, Use::classify);
    OutputFile output(settings_.output);
    std::optional<Page> page;
    if (!page_.empty()) page.emplace(page_);

    std::size_t skipped = 0;
    ProgressBar bar(settings_.output);
    for (std::vector<Report> batch; input.read(batch);) {
      const auto explanations = explain_batch(explainer, batch, input.progress(), bar);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::string members =
            fmt::format(R"("report_id":{},{})", json_string(batch[i].id),
                        models::explanation_members(explanations[i], batch[i].text));
        output.write(fmt::format("{{{}}}\n", members));
        if (page) page->add(members, batch[i].text);
        if (explanations[i].for_class.empty()) ++skipped;
      }
    }
    if (page) page->finish(classifier->info());
    output.commit();
    print_notes(input.notes());
    if (skipped > 0) {
      print_notes(
          {fmt::format("no weights for {} of {} reports, which are unreadable or over {} bytes",
                       skipped, done_.load(), models::Explainer::longest_text)});
    }
    print_record(classifier->info());
  }

 private:
  void check_call() const {
    for (const char* extension : {".html", ".csv", ".tsv", ".parquet", ".xlsx"}) {
      if (settings_.output.ends_with(extension)) {
        throw UsageError("-o gets JSON Lines, so name it .jsonl; --report FILE writes the page");
      }
    }
    settings_.check_paths(page_);
  }

  [[nodiscard]] models::ExplanationOptions options(const models::ClassifierInfo& model) const {
    auto chosen = models::ExplanationOptions::suiting(model);
    chosen.seed = seed_;
    if (orders_ > 0) chosen.orders = orders_;
    if (words_ > 0) chosen.words = words_;
    if (class_.empty()) return chosen;
    chosen.for_class = models::find_class(class_, model.classes);
    if (!chosen.for_class) {
      throw UsageError("--class must be one of the model's: {}", fmt::join(model.classes, ", "));
    }
    return chosen;
  }

  // `read` is how far the input will have come when the batch is done.
  std::vector<models::Explanation> explain_batch(models::Explainer& explainer,
                                                 const std::vector<Report>& batch,
                                                 const Progress& read, ProgressBar& bar) {
    std::vector<models::Explanation> explanations(batch.size());
    const std::uint64_t reports_read = done_ + batch.size();
    parallel_for(batch.size(), explainer.workers(), [&](std::size_t i, std::size_t worker) {
      explanations[i] = explainer.explain(batch[i].text, worker);
      const std::uint64_t done = ++done_;
      if (worker == 0) bar.show(done, read.bytes_done * done / reports_read, read.bytes_total);
    });
    return explanations;
  }

  ClassificationSettings settings_;
  std::string page_;
  std::string class_;
  std::uint64_t orders_ = 0;
  std::uint64_t words_ = 0;
  std::uint64_t seed_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<Explain>(); }

}  // namespace clotscan::cli
