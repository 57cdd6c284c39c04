#include "corpora/demo/report_generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace clotscan::demo {
namespace {

// Closes the gaps that rules which expand to nothing leave behind.
std::string tidy(std::string_view draft) {
  std::string text;
  text.reserve(draft.size());
  for (const char c : draft) {
    const char last = text.empty() ? '\n' : text.back();
    if (c == ' ' && (last == ' ' || last == '\n')) continue;
    if (last == ' ' && (c == '\n' || c == '.' || c == ',')) text.pop_back();
    text += c;
  }
  text.erase(text.find_last_not_of(" \n") + 1);
  return text;
}

void wrap(std::string& text, std::size_t width) {
  std::size_t line_start = 0;
  std::size_t last_space = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') line_start = i + 1;
    if (text[i] == ' ') last_space = i;
    if (i >= line_start + width && last_space > line_start) {
      text[last_space] = '\n';
      line_start = last_space + 1;
    }
  }
}

// What hospital systems do to a report on its way into an export.
void wear(std::string& text, Rng& rng) {
  if (rng.below(20) == 0) {
    for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  const auto fate = rng.below(20);
  if (fate < 3) wrap(text, 64 + rng.below(17));
  if (fate == 3) std::ranges::replace(text, '\n', ' ');
}

}  // namespace

ReportGenerator::ReportGenerator(const GeneratorOptions& options)
    : options_(options), grammar_(wording_files(), all_traits()) {}

InventedReport ReportGenerator::report(std::uint64_t index) const {
  Rng rng(options_.seed, index);
  const Scenario truth = draw_scenario(options_.archive, rng);
  std::string text = tidy(grammar_.expand("report", traits_of(truth), rng));
  wear(text, rng);
  return {.truth = truth, .text = std::move(text)};
}

std::string ReportGenerator::write(const Scenario& scenario, const Particulars& known,
                                   Rng& rng) const {
  const std::vector<std::string_view> traits = traits_of(scenario);
  std::vector<std::pair<std::string_view, std::string>> given{
      {"age", std::to_string(known.age)},
      {"person", known.is_female ? "woman" : "man"},
      {"sex_letter", known.is_female ? "F" : "M"},
      {"past", known.past},
      {"day", known.day},
      {"earlier_day", known.earlier_day},
      {"vein", known.vein},
      {"artery", known.artery}};
  // A later one wins.
  const auto replace = [&](std::string_view kind, std::initializer_list<std::string_view> rules) {
    for (const std::string_view rule : rules) {
      std::string text = grammar_.expand(fmt::format("{}_{}", kind, rule), traits, rng, given);
      given.emplace_back(rule, std::move(text));
    }
  };
  const bool is_positive = scenario.label != Label::no_vte;
  replace("known", {"history", "comparison", "closing", "clear_arteries"});
  if (is_positive) replace("known", {"veins"});
  if (scenario.side != "none") replace("known", {"arteries"});
  if (!known.earlier_day.empty()) {
    replace("follow_up", {"history", "comparison"});
    if (is_positive) replace("follow_up", {"aged"});
  }
  if (known.doubtful) {
    replace("doubtful",
            {"clear_arteries", "no_pe", "clear_leg_veins", "clear_calf_veins", "no_dvt"});
  }
  std::string text = tidy(grammar_.expand("report", traits, rng, given));
  wear(text, rng);
  return text;
}

}  // namespace clotscan::demo
