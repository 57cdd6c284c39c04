#include "tools/cli/report_input.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "tools/workspace/access_log.h"
#include "tools/workspace/validation.h"

namespace clotscan::cli {

using workspace::Selection;

struct ReportInput::Stored {
  Stored(const std::string& path, Use use) : site(path) {
    if (use == Use::classify) {
      keys = select_reports(site, Selection::all);
    } else if (use == Use::evaluate) {
      select_for_scoring();
    } else if (use == Use::train) {
      // Drawn only afterwards, the sample would score the model on what it had learnt.
      extend_validation_sample(site);
      select_for_learning(Selection::training);
    } else if (use == Use::distill) {
      extend_validation_sample(site);
      keys = select_reports(site, Selection::training);
    } else {
      select_for_learning(Selection::labelled_training);
    }
    constexpr std::array commands{"classify", "evaluate", "train", "simulate", "distill"};
    write_log(site, {}, commands[static_cast<std::size_t>(use)],
              fmt::format("reports read: {}", keys.size()));
  }

  std::size_t count_labels() {
    const std::size_t labels = select_reports(site, Selection::labelled).size();
    if (labels > 0) return labels;
    throw InputError("{}: no report has a label yet; label some with 'clotscan serve'",
                     site.path());
  }

  void select_for_scoring() {
    const std::size_t labels = count_labels();
    keys = select_reports(site, Selection::labelled_sample);
    is_sample = !keys.empty();
    if (!is_sample) {
      keys = select_reports(site, Selection::labelled);
      notes.push_back(fmt::format(
          "{}: scored on all {} labelled reports, as no validation sample is labelled. They need "
          "not be typical, and a model that was trained on them will look better than it is",
          site.path(), labels));
    } else {
      notes.push_back(fmt::format(
          "{}: scored on the validation sample, {} of the {} labelled reports. Rare classes have "
          "more than their share of it, so these scores are not the archive's. For the accuracy in "
          "the archive, see the progress page of 'clotscan serve'",
          site.path(), keys.size(), labels));
    }
  }

  void select_for_learning(Selection selection) {
    const std::size_t labels = count_labels();
    keys = select_reports(site, selection);
    const std::size_t left_out =
        labels - std::min(labels, select_reports(site, Selection::labelled_training).size());
    if (left_out == 0) return;
    if (left_out == labels) {
      throw InputError(
          "{}: every label is in the validation sample or repeats its texts, so none is left to "
          "learn from; lower the sample's share in the app's settings, and label more",
          site.path());
    }
    notes.push_back(fmt::format(
        "{}: labels left out, as they are in the validation sample or repeat its texts: {}",
        site.path(), left_out));
  }

  workspace::Workspace site;
  std::vector<workspace::ReportKey> keys;
  bool is_sample = false;
  std::size_t done = 0;
  std::vector<std::string> notes;
};

ReportInput::ReportInput(const std::vector<std::string>& inputs, const ReportOptions& options,
                         Use use) {
  const auto site = std::ranges::find_if(inputs, workspace::is_workspace);
  if (site == inputs.end()) {
    files_ = std::make_unique<ReportReader>(inputs, options);
    return;
  }
  // Other files could bring the validation sample's texts back in.
  if (inputs.size() > 1)
    throw UsageError("{} is a workspace, and must be the only input; import the rest into it",
                     *site);
  if (!options.columns.kept.empty())
    throw UsageError("{} is a workspace, which has no further columns to name", *site);
  stored_ = std::make_unique<Stored>(*site, use);
}

ReportInput::~ReportInput() = default;

bool ReportInput::has(std::string Report::* field) const {
  return files_ ? files_->has(field) : any_report_has(stored_->site, field);
}

bool ReportInput::is_validation_sample() const { return stored_ && stored_->is_sample; }

bool ReportInput::read(std::vector<Report>& batch) {
  if (files_) return files_->read(batch);
  const auto rest = std::span(stored_->keys).subspan(stored_->done);
  batch.clear();
  visit_reports(
      stored_->site, rest.first(std::min<std::size_t>(rest.size(), 256)),
      [&](std::span<const Report> some) { std::ranges::copy(some, std::back_inserter(batch)); });
  stored_->done += batch.size();
  return !batch.empty();
}

std::vector<Report> ReportInput::read_all() {
  if (files_) return files_->read_all();
  std::vector<Report> all;
  for (std::vector<Report> batch; read(batch);) std::ranges::move(batch, std::back_inserter(all));
  return all;
}

Progress ReportInput::progress() const {
  return files_ ? files_->progress() : Progress{stored_->done, stored_->keys.size()};
}

const std::vector<std::string>& ReportInput::notes() const {
  return files_ ? files_->notes() : stored_->notes;
}

}  // namespace clotscan::cli
