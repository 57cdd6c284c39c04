#include "tools/cli/vectorization.h"

#include <algorithm>
#include <chrono>
#include <iterator>

#include "corpora/error.h"
#include "tools/cli/options.h"
#include "tools/cli/output_paths.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/run_record.h"
#include "tools/cli/vectors_file.h"

namespace clotscan::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

std::vector<Option> VectorizationSettings::options_around(std::vector<Option> own) {
  own.insert(own.begin(),
             {"INPUT", "", "Reports, in any format that classify reads; labels are not needed",
              List{&inputs}});
  own.push_back(seed_option(seed));
  own.push_back(threads_option(threads));
  own.back().help = "Threads to use (default: every core). Word2Vec and Doc2Vec vary with it";
  own = vectors.options_after(std::move(own));
  std::ranges::copy(input_options(reading), std::back_inserter(own));
  return own;
}

void VectorizationSettings::check_paths(const std::vector<std::string>& outputs) const {
  check_outputs(outputs, inputs, {vectors.file});
}

Vectorization::Vectorization(const VectorizationSettings& settings)
    : options_(settings.vectors.fitting()), preprocessing_(settings.vectors.preprocessing()) {
  options_.seed = settings.seed;
  options_.threads = settings.threads;
  ReportReader input(settings.inputs, settings.reading);
  if (!settings.vectors.file.empty()) vectors_ = read_vectors_file(settings.vectors.file);
  reports_ = input.read_all();
  print_notes(input.notes());
  if (reports_.empty() && !vectors_) throw InputError("the input has no reports to fit vectors on");
  for (const Report& report : reports_) texts_.emplace_back(report.text);
}

embeddings::VectorKind Vectorization::kind() const {
  return vectors_ ? vectors_->kind() : options_.kind;
}

const embeddings::Vectorizer& Vectorization::fit(std::size_t min_patients) {
  if (vectors_) return *vectors_;
  const Clock::time_point start = Clock::now();
  std::vector<std::string_view> patients;
  patients.reserve(reports_.size());
  for (const Report& report : reports_) patients.emplace_back(report.patient_id);
  corpus_.emplace(texts_, patients, preprocessing_, options_.threads);
  {
    ProgressBar bar("");
    embeddings::VectorOptions options = options_;
    options.min_patients = min_patients;
    options.on_progress = [&](auto done, auto total) { bar.show(reports_.size(), done, total); };
    vectors_ = embeddings::fit_vectorizer(*corpus_, corpus_->all(), options);
  }
  const std::size_t terms = vectors_->vocabulary().size();
  if (terms == 0 && min_patients == 1)
    throw InputError("the reports have no words; check --text-column");
  if (terms == 0) {
    throw InputError(
        "no word is in the reports of {} patients, and rarer words could name one; "
        "give more reports, or lower --min-patients",
        min_patients);
  }
  fmt::print(stderr, "Fitted {} in {:.3f} s: {} terms from {} reports\n", name(kind()),
             seconds_since(start), fmt::group_digits(terms), fmt::group_digits(reports_.size()));
  return *vectors_;
}

Matrix Vectorization::rows() const {
  const Clock::time_point start = Clock::now();
  Matrix rows = corpus_ ? vectors_->transform(*corpus_, corpus_->all(), options_.threads)
                        : vectors_->transform(texts_, options_.threads);
  fmt::print(stderr, "Vectorised in {:.3f} s: {} rows of {} columns\n", seconds_since(start),
             fmt::group_digits(rows.rows()), fmt::group_digits(rows.columns()));
  std::size_t blank = 0;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    if (std::ranges::all_of(rows.row(row).values, [](float value) { return value == 0; })) ++blank;
  }
  if (blank > 0)
    print_notes({fmt::format("reports with no known word, whose rows are zeros: {}", blank)});
  return rows;
}

}  // namespace clotscan::cli
