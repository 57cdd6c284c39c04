// clotscan similar: the reports that are most like each report, or that nearly repeat it.
#include <algorithm>
#include <cmath>
#include <set>

#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "embeddings/similarity/neighbours.h"
#include "tools/cli/options.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/run_record.h"
#include "tools/cli/vectorization.h"

namespace clotscan::cli {
namespace {

using Neighbours = std::vector<std::vector<embeddings::Neighbour>>;

constexpr double duplicate_similarity = 0.95;

class Similar final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = settings_.options_around(
        {{"--to", "ID", "Search for this report only; may be repeated", List{&ids_}},
         {"--top", "N", "Reports to list for each (default: 5)",
          Number{.value = &top_, .lowest = 1, .highest = 1000}},
         {"--duplicates", "", "List near-duplicates only: a similarity of 0.95 or more",
          Flag{&duplicates_}},
         {"--min-similarity", "X", "List only reports at least this similar, from 0 to 1",
          Decimal{&least_}},
         {"--exact", "", "Compare every pair, however many reports there are", Flag{&exact_}},
         output_option(output_),
         format_option(format_)});
    // No vocabulary is stored, so rare words can stay, and they say most about likeness.
    std::erase_if(options, [](const Option& option) { return option.names == "--min-patients"; });
    return {.name = "similar",
            .summary = "Find similar and near-duplicate reports",
            .options = std::move(options),
            .examples =
                "  clotscan similar reports.csv --to R1042 --top 10\n"
                "  clotscan similar reports.csv --duplicates --ngrams 2 -o duplicates.csv"};
  }

  void run() override {
    settings_.check_paths({output_});
    const TableFormat format = output_format(format_, output_);
    Vectorization job(settings_);
    const std::vector<std::size_t> queries = choose_queries(job.reports());
    TableWriter writer(output_, format,
                       {{"report_id"},
                        {"rank", ColumnType::integer},
                        {"similar_report_id"},
                        {"similarity", ColumnType::real}});
    job.fit(1);
    const Neighbours neighbours = search(job.rows(), queries);

    RowBatch rows = writer.batch();
    for (std::size_t query = 0; query < queries.size(); ++query) {
      std::int64_t rank = 0;
      for (const auto& [row, similarity] : neighbours[query]) {
        rows.text(job.reports()[queries[query]].id).integer(++rank).text(job.reports()[row].id);
        rows.real(std::round(similarity * 1e4) / 1e4);
      }
      if (query % 1024 == 0 || query + 1 == queries.size()) writer.append(rows);
    }
    writer.finish();
    const auto alone =
        std::ranges::count_if(neighbours, [](const auto& found) { return found.empty(); });
    fmt::print(stderr, "Reports with a match: {} of {}\n",
               fmt::group_digits(queries.size() - alone), fmt::group_digits(queries.size()));
  }

 private:
  [[nodiscard]] std::vector<std::size_t> choose_queries(const std::vector<Report>& reports) const {
    const std::set<std::string_view> wanted(ids_.begin(), ids_.end());
    std::set<std::string_view> unseen = wanted;
    std::vector<std::size_t> queries;
    for (std::size_t row = 0; row < reports.size(); ++row) {
      if (wanted.empty() || wanted.contains(reports[row].id)) queries.push_back(row);
      unseen.erase(reports[row].id);
    }
    if (!unseen.empty()) {
      throw InputError("no report has the ID {}; check --to and --id-column", *unseen.begin());
    }
    return queries;
  }

  [[nodiscard]] Neighbours search(const Matrix& rows, std::span<const std::size_t> queries) const {
    ProgressBar bar("");
    const double least = duplicates_ && least_ == 0 ? duplicate_similarity : least_;
    embeddings::SearchOptions options{
        .count = top_,
        .least_similarity = static_cast<float>(least),
        .threads = settings_.threads,
        .on_progress = [&](std::size_t done) { bar.show(done, done, queries.size()); }};
    if (exact_) options.most_exact_pairs = std::numeric_limits<std::uint64_t>::max();
    if (!compares_every_pair(rows.rows(), queries.size(), options)) {
      print_notes({"searching an index, which can miss a match; --exact compares every pair"});
    }
    return embeddings::find_neighbours(rows, queries, options);
  }

  VectorizationSettings settings_;
  std::vector<std::string> ids_;
  std::uint64_t top_ = embeddings::SearchOptions().count;
  double least_ = 0;
  bool duplicates_ = false;
  bool exact_ = false;
  std::string output_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Command> similar_command() { return std::make_unique<Similar>(); }

}  // namespace clotscan::cli
