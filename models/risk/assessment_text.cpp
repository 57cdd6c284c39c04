#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <string_view>

#include "models/metrics/score_text.h"
#include "models/risk/assessment.h"
#include "models/risk/assessment_parts.h"

namespace clotscan::risk {
namespace {

using metrics::align;
using metrics::show;
using metrics::TextRow;

constexpr std::size_t names_shown = 20;

std::string some_of(const std::vector<std::string>& names) {
  std::string text = fmt::format("{}", fmt::join(names | std::views::take(names_shown), ", "));
  if (names.size() > names_shown) text += fmt::format(" and {} more", names.size() - names_shown);
  return text;
}

std::string exclusion_lines(const std::vector<Exclusion>& exclusions) {
  std::string text;
  for (const auto& [reason, rows] : exclusions) {
    if (rows > 0) text += fmt::format("Rows excluded: {} ({})\n", rows, reason);
  }
  return text;
}

std::string left_out_line(const std::vector<LeftOutColumn>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const auto& [name, reason] : columns) names.push_back(fmt::format("{} ({})", name, reason));
  return names.empty() ? "" : fmt::format("Columns left out: {}\n", some_of(names));
}

std::string definitions_table(const Definitions& definitions) {
  const auto row = [](const char* title, auto... counts) {
    return TextRow{title, std::to_string(counts)...};
  };
  const auto& [both, imaging_only, codes_only, neither, uncoded, uncoded_with_clot] = definitions;
  std::vector<TextRow> scores{{"Imaging against codes", "(95% CI)"}};
  for (const NamedScore& named : scores_of(definitions)) {
    scores.push_back({std::string(named.title), show(named.score)});
  }
  return align({{"Stays in which a clot arose", "by imaging", "not by imaging"},
                row("By codes", both, codes_only),
                row("Not by codes", imaging_only, neither),
                row("No codes at all", uncoded_with_clot, uncoded - uncoded_with_clot)}) +
         align(scores);
}

std::string cohort_line(std::string_view name, const Cohort& cohort) {
  return fmt::format("{}: {} rows of {} patients{}\n", name, cohort.rows, cohort.patients,
                     cohort.events ? fmt::format(", {} with the outcome", *cohort.events) : "");
}

std::string comparison_table(const Analysis& analysis) {
  const std::string_view title = scores_of(analysis.candidates.front().test).front().title;
  std::vector<TextRow> rows{{"Model", fmt::format("cross-validated {} (SD)", title),
                             fmt::format("test {} (95% CI)", title)}};
  for (std::size_t i = 0; const Candidate& candidate : analysis.candidates) {
    const auto folds = metrics::spread_of(candidate.folds);
    rows.push_back({candidate.name + (i++ == analysis.chosen ? " (chosen)" : ""),
                    folds ? fmt::format("{:.3f} ({:.3f})", folds->mean, folds->deviation) : "-",
                    show(scores_of(candidate.test).front().score)});
  }
  std::string notes;
  for (const auto& [name, note, test, model_auc] : analysis.baselines) {
    const std::size_t scored = test ? test->rows : 0;
    if (test) rows.push_back({name, "-", show(test->ranking.auc)});
    if (scored == analysis.test.rows && note.empty()) continue;
    notes += test ? fmt::format("{}: scored {} of {} test rows", name, scored, analysis.test.rows)
                  : fmt::format("{}: not compared", name);
    if (model_auc) notes += fmt::format(", where the model's AUC is {}", show(model_auc));
    notes += note.empty() ? "\n" : fmt::format("\n  {}\n", note);
  }
  return align(rows) + notes + (notes.empty() ? "" : "\n");
}

std::string chosen_model(const Analysis& analysis) {
  const Candidate& chosen = analysis.candidates[analysis.chosen];
  std::string text = chosen.name + (chosen.settings.empty() ? "" : ": " + chosen.settings) + '\n';
  std::vector<std::string> features;
  for (const std::size_t i : by_importance(analysis)) features.push_back(analysis.features[i].name);
  text += fmt::format("Features: {}\n", some_of(features));
  if (const auto* risks = std::get_if<RiskPerformance>(&chosen.test)) {
    const auto [tn, fn, tp, fp] = risks->counts;
    text += fmt::format("Threshold: {:.3g}, by {}. On the test set: TP {}, FN {}, FP {}, TN {}\n",
                        risks->threshold, analysis.threshold_rule, tp, fn, fp, tn);
  }
  std::vector<TextRow> rows{{"Score", "test (95% CI)"}};
  for (const NamedScore& named : scores_of(chosen.test)) {
    rows.push_back({std::string(named.title), show(named.score)});
  }
  if (const auto& later = analysis.temporal) {
    text += fmt::format("Later rows: fitted again on {}, and tested on {}\n", later->trained_on,
                        later->tested_on);
    rows.front().emplace_back("later rows (95% CI)");
    for (std::size_t i = 0; const NamedScore& named : scores_of(later->test)) {
      rows.at(++i).push_back(show(named.score));
    }
  }
  return text + '\n' + align(rows);
}

}  // namespace

std::string to_text(const Assessment& assessment) {
  std::string text = assessment.definitions ? definitions_table(*assessment.definitions) : "";
  text += fmt::format("Rows read: {}\n", assessment.rows_read) +
          exclusion_lines(assessment.exclusions) + left_out_line(assessment.left_out);
  for (const Analysis& analysis : assessment.analyses) {
    if (!analysis.name.empty()) {
      text += fmt::format("{}== {} ==\n", text.ends_with("\n\n") ? "" : "\n", analysis.name);
    }
    text += exclusion_lines(analysis.exclusions) + cohort_line("Training", analysis.training) +
            cohort_line("Test", analysis.test) + '\n' + comparison_table(analysis) +
            chosen_model(analysis);
  }
  for (const std::string& note : assessment.notes) text += note + '\n';
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

}  // namespace clotscan::risk
