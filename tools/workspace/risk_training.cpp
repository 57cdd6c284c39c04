#include "tools/workspace/risk_training.h"

#include <algorithm>
#include <unordered_set>

#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/derive.h"
#include "tools/workspace/watching/patient_stays.h"
#include "tools/workspace/watching/results.h"
#include "tools/workspace/watching/timed_rows.h"

namespace clotscan::workspace {
namespace {

using namespace risk::warning;

// A report's time may be that of its signing, and blood is drawn once a clot is suspected.
constexpr int blood_lead_hours = 6;

constexpr std::string_view outcome_note =
    "The event is a DVT or PE that imaging confirmed, of hospital onset. Its onset is the time of "
    "its first report. Billing codes are no part of it.";

struct Cohort {
  std::vector<Stay> stays;
  risk::Definitions definitions;
};

void tally(const StayFacts& facts, risk::Definitions& all) {
  if (!facts.coded) {
    ++all.uncoded;
    all.uncoded_with_clot += facts.arose ? 1 : 0;
  } else if (facts.arose) {
    ++(*facts.coded ? all.both : all.imaging_only);
  } else {
    ++(*facts.coded ? all.codes_only : all.neither);
  }
}

void prepare(Workspace& workspace, Actor actor, std::string_view recipe) {
  for (const char* table : {"encounters", "reports", "measurements"}) {
    if (workspace.database().value<bool>(fmt::format("SELECT 1 FROM current_{} LIMIT 1", table))) {
      continue;
    }
    throw InputError("{} has no {}; add them with clotscan import", workspace.path(), table);
  }
  derive(workspace);
  write_log(workspace, actor, "risk_train", recipe);
}

Cohort read_cohort(Workspace& workspace) {
  Database& database = workspace.database();
  LocalTime first_report = LocalTime::min();
  LocalTime last_report = LocalTime::max();
  database.query("SELECT min(time), max(time) FROM current_reports HAVING count(time) > 0")
      .next(first_report, last_report);
  // Where no report at all was imported, the lack of one says nothing.
  const auto is_covered = [&](const Encounter& stay) {
    return stay.admitted->value <= last_report &&
           (!stay.discharged || surely_by(*stay.discharged) >= first_report);
  };

  Cohort cohort;
  StayReader reader(workspace);
  std::unordered_set<std::string> read;
  for (const auto& key : database.column<std::string>("SELECT encounter FROM stays ORDER BY 1")) {
    if (read.contains(key)) continue;
    for (PatientStays& patient : reader.read({.encounter = key})) {
      for (std::size_t i = 0; i < patient.stays.size(); ++i) {
        Stay& stay = patient.stays[i];
        read.emplace(id_key(stay.encounter.id));
        if (!patient.facts[i].inpatient) {
          stay.set_aside = "a visit, or no time of admission";
        } else if (!is_covered(stay.encounter)) {
          stay.set_aside = "outside the period that the reports cover";
        } else {
          tally(patient.facts[i], cohort.definitions);
        }
        cohort.stays.push_back(std::move(stay));
      }
    }
  }
  return cohort;
}

void note_cohort(Workspace& workspace, const Cohort& cohort, risk::FeatureTable& table) {
  table.definitions = cohort.definitions;
  table.invented = is_demo(workspace);
  table.notes.emplace(table.notes.begin(), outcome_note);
  if (table.invented)
    table.notes.emplace_back("The patients are invented: these scores mean nothing.");
}

// A row for each sample that has a blood count. The others are excluded.
risk::TextTable blood_counts(Workspace& workspace, std::span<const Stay> stays, Samples& samples) {
  risk::TextTable text{.source = workspace.path(), .decimal_mark = risk::DecimalMark::point};
  std::vector<std::string_view> names{"patient_id", "vte"};
  names.insert(names.end(), stay_columns.begin(), stay_columns.end());
  const std::size_t first_index = names.size();
  std::ranges::copy(blood_count_columns(), std::back_inserter(names));
  std::vector<std::string> keys;
  for (const std::string_view name : names) {
    text.columns.emplace_back(std::string(name));
    text.listed_columns.append(keys.empty() ? "" : ", ") += name;
    keys.push_back(result_key(name));
  }

  const TimedRows rows(workspace.database(), stays);
  ResultReader reader;
  for (const auto& [index, at] : samples.samples) {
    const Stay& stay = stays[index];
    Results results;
    rows.measurements(index, [&](const Measurement& one) { reader.add(one, stay, at, results); });
    if (std::ranges::none_of(std::span(keys).subspan(first_index),
                             [&](const std::string& key) { return results.contains(key); })) {
      samples.exclude("no blood count in the 7 days before the time of prediction");
      continue;
    }
    Cells cells = stay_cells(stay);
    cells[keys[0]] = id_key(stay.encounter.patient_id);
    cells[keys[1]] = stay.event == true ? "yes" : "no";
    for (std::size_t i = 0; i < keys.size(); ++i) {
      text.columns[i].add(i < first_index ? cells[keys[i]] : results[keys[i]].cell);
    }
    text.places.add(fmt::format("row {}", text.rows() + 1));
  }
  return text;
}

}  // namespace

risk::FeatureTable blood_table(Workspace& workspace, Actor actor, const BloodOptions& options) {
  prepare(workspace, actor, "blood");
  const Transaction moment(workspace.database(), Access::read);
  Cohort cohort = read_cohort(workspace);
  // A scan that has only a day cannot have come before that day's start.
  for (Stay& stay : cohort.stays) {
    if (stay.onset) stay.onset->has_clock = true;
  }
  Samples samples = before_onset(cohort.stays, blood_lead_hours, Rng(options.seed, 0));
  const risk::TextTable text = blood_counts(workspace, cohort.stays, samples);
  std::size_t events = 0;
  for (std::size_t row = 0; row < text.rows(); ++row)
    events += text.columns[1][row] == "yes" ? 1 : 0;
  if (std::min(events, text.rows() - events) < risk::fewest_of_a_class) {
    throw InputError(
        "{}: {} stay(s) with a clot and {} without can be learnt from, and training needs {} of "
        "each; import more{}",
        workspace.path(), events, text.rows() - events, risk::fewest_of_a_class,
        exclusion_lines(samples.excluded));
  }
  risk::FeatureTable table = make_training_table(
      text, risk::Outcome::event,
      {.target = "vte", .patient = "patient_id", .dropped = options.dropped, .kept = options.kept});
  table.excluded = samples.excluded;
  table.notes.insert(table.notes.begin(), samples.notes.begin(), samples.notes.end());
  note_cohort(workspace, cohort, table);
  return table;
}

TrainingSet warning_set(Workspace& workspace, Actor actor, const WarningOptions& options) {
  const DrugRules rules(options.drug_rules, "the drug rules");
  prepare(workspace, actor, "warning");
  const Transaction moment(workspace.database(), Access::read);
  Cohort cohort = read_cohort(workspace);
  TrainingSet set{.charts = std::make_unique<Charts>(std::move(cohort.stays)),
                  .drug_rules = options.drug_rules};
  Charts& charts = *set.charts;
  const auto add_records = [&] {
    const TimedRows rows(workspace.database(), charts.stays());
    for (std::size_t stay = 0; stay < charts.stays().size(); ++stay) {
      if (charts.chart(stay).kept_until < charts.chart(stay).kept_from) continue;
      rows.measurements(stay, [&](const Measurement& one) { charts.add(one); });
      rows.orders(stay, [&](const DrugOrder& one) { charts.add(one, rules); });
    }
    charts.finish();
  };
  set.make_tables(before_onsets(charts.stays(), options.horizon_hours, options.run.seed),
                  {.source = workspace.path(),
                   .target = "vte",
                   .carry_hours = options.carry_hours,
                   .threads = options.run.threads},
                  add_records);
  set.notes = charts.notes();
  for (TrainingTable& training : set.tables) note_cohort(workspace, cohort, training.table);
  return set;
}

risk::Plan with_few_alarms(risk::Plan plan) {
  for (risk::Job& job : plan.jobs) job.recipe.least_specificity = 0.95;
  return plan;
}

}  // namespace clotscan::workspace
