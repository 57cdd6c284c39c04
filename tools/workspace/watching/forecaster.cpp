#include "tools/workspace/watching/forecaster.h"

#include <algorithm>

#include "corpora/ascii.h"
#include "corpora/table/table_reader.h"
#include "models/risk/reading/cells.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/watching/timed_rows.h"

namespace clotscan::workspace {
namespace {

using namespace risk::warning;

Forecast no_model(std::string_view recipe) {
  return {.why_not = fmt::format("the workspace has no {} model", recipe)};
}

bool is_intensive_care(std::string_view ward) {
  const std::string key = column_key(ward);
  return key.find("intensivecare") != key.npos || key.find("coronarycare") != key.npos ||
         is_among(key.substr(0, key.find_first_of("0123456789")),
                  "icu itu ccu micu sicu cicu tsicu cticu cvicu");
}

// Only a yes can be read from a ward or a scan: the patient may have been elsewhere before.
ScoreItems improve_items(const Stay& stay, const StayFacts& facts, const Results& results) {
  ScoreItems items = stay.score_items();
  if (is_intensive_care(stay.encounter.ward)) items["icu_stay"] = 1;
  if (facts.old_clot) items["previous_vte"] = 1;
  for (const std::string_view item : improve_score().items()) {
    const auto result = results.find(column_key(item));
    if (item == "age" || result == results.end()) continue;
    if (const auto holds = risk::read_yes_no(result->second.cell)) {
      double& value = items[std::string(item)];
      value = std::max(value, *holds ? 1.0 : 0.0);
    }
  }
  return items;
}

Forecast forecast_of(Warning warning, LocalTime at, int carry_hours) {
  Forecast forecast{.value = warning.risk, .missing = std::move(warning.absent)};
  if (warning.data_age) forecast.measured = at - std::chrono::seconds(*warning.data_age);
  if (!forecast.value) {
    forecast.why_not = warning.reasons;
    return forecast;
  }
  forecast.high = warning.high;
  forecast.reasons = std::move(warning.pushes);
  forecast.until = forecast.measured.value() + std::chrono::hours(carry_hours);
  return forecast;
}

// Evenly spaced whole hours, of which the last is `last`.
std::vector<Sample> course_to(Sample last) {
  constexpr auto most = static_cast<Elapsed>(most_course_points);
  const Elapsed step = ((last.at / hour) + most - 1) / most * hour;
  std::vector<Sample> samples;
  for (Elapsed at = last.at; at > 0; at -= step) samples.push_back({last.stay, at});
  std::ranges::reverse(samples);
  return samples;
}

// Also notes how recent the stay's records are.
void fill_chart(const TimedRows& rows, std::size_t index, const DrugRules& rules, LocalTime latest,
                Charts& charts, ScoredStay& scored) {
  const Stay& stay = charts.stays()[index];
  rows.measurements(index, [&](const Measurement& measurement) {
    const auto [taken, known] = timing_of(measurement, stay);
    if (stay.time_at(known).value > latest) return;
    charts.add(measurement);
    scored.measured = std::max(scored.measured, std::optional(stay.time_at(taken).value));
  });
  rows.orders(index, [&](const DrugOrder& order) {
    if (surely_by(order.time) <= latest) charts.add(order, rules);
  });
  charts.finish();
  scored.seen = std::max(stay.start(), scored.measured.value_or(stay.start()));
}

}  // namespace

std::vector<StoredRiskModel> models_in_use(Workspace& workspace) {
  std::vector<StoredRiskModel> newest;
  for (StoredRiskModel& model : list_risk_models(workspace)) {
    if (std::ranges::count(newest, model.recipe, &StoredRiskModel::recipe) > 0) continue;
    newest.push_back(std::move(model));
  }
  return newest;
}

void Forecaster::follow_models() {
  std::map<std::string, RiskModelId> wanted;
  for (const StoredRiskModel& model : models_in_use(workspace_)) wanted[model.recipe] = model.id;
  if (wanted == loaded_) return;
  warning_.reset();
  blood_.reset();
  improvement_.reset();
  for (const auto& [recipe, id] : wanted) {
    risk::RiskModel model = load_risk_model(workspace_, id);
    if (recipe == "warning") {
      ModelSettings settings = ModelSettings::of(model);
      layouts_ = std::move(settings.layouts);
      drug_rules_ = DrugRules(settings.drug_rules, "the model's drug rules");
      warning_ = std::move(model);
    } else {
      (recipe == "blood" ? blood_ : improvement_).emplace(model);
    }
  }
  loaded_ = std::move(wanted);
}

Results Forecaster::results_at(const PatientStays& patient, std::size_t stay, Elapsed at) {
  Results results;
  TimedRows(workspace_.database(), patient.stays).measurements(stay, [&](const Measurement& one) {
    results_.add(one, patient.stays[stay], at, results);
  });
  return results;
}

void Forecaster::warn(const Charts& charts, Sample last, Looking looking, StayCourse& risks) const {
  const Stay& stay = charts.stays()[last.stay];
  const Scorer scorer(warning_.value(), charts);
  const std::vector<Sample> hours =
      looking == Looking::back ? course_to(last) : std::vector<Sample>();
  for (const Sample& sample : hours) {
    risks.course.push_back({std::min(stay.time_at(sample.at).value, risks.stay.scored_at)});
  }
  const auto score_part = [&](std::string_view name, std::optional<double> RiskPoint::* risk) {
    const std::vector<risk::ModelPart>& parts = warning_.value().parts;
    const auto found = std::ranges::find(parts, name, &risk::ModelPart::name);
    if (found == parts.end()) {
      return Forecast{.why_not = fmt::format("the warning model has no part for {}", name)};
    }
    const std::size_t part = found - parts.begin();
    if (!hours.empty()) {
      for (std::size_t i = 0; const Warning& warning : scorer.score(part, hours, 0)) {
        risks.course[i++].*risk = warning.risk;
      }
    }
    return forecast_of(scorer.score(part, {&last, 1}, most_reasons).front(),
                       stay.time_at(last.at).value, layouts_[part].carry_hours);
  };
  risks.stay.risk_12h = score_part("12h", &RiskPoint::risk_12h);
  risks.stay.risk_24h = score_part("24h", &RiskPoint::risk_24h);
}

ScoredStay Forecaster::score(const PatientStays& patient, std::size_t index, Looking looking) {
  const Stay& stay = patient.stays[index];
  const StayFacts& facts = patient.facts[index];
  const LocalTime now = hospital_now(workspace_);
  // Research data is often shifted into the future, but its stays have ended.
  const LocalTime latest = stay.encounter.discharged ? LocalTime::max() : now + credible_lead;
  ScoredStay scored{.risks = {{stay.encounter, facts.clot, facts.unread}}};
  Charts charts(patient.stays);
  fill_chart({workspace_.database(), patient.stays}, index, drug_rules_, latest, charts, scored);
  for (const LocalTime time : facts.scan_times) {
    if (time <= latest) scored.seen = std::max(scored.seen, time);
  }

  const Elapsed end = last_hour(stay, charts.chart(index)) * hour;
  const Elapsed onset = stay.onset ? stay.elapsed(stay.onset->value) / hour * hour : 0;
  const bool is_too_late = facts.clot && (looking == Looking::now || onset <= 0);
  const Elapsed at = facts.clot && !is_too_late ? std::min(end, onset) : end;
  const Results results = results_at(patient, index, at);
  StayRisks& risks = scored.risks.stay;
  risks.scored_at = stay.time_at(at).value;
  // The hour of the latest record may not be over yet.
  if (!stay.encounter.discharged) {
    risks.scored_at = std::min(risks.scored_at, std::max(scored.seen, now));
  }
  risks.improve = improve_items(stay, facts, results);
  if (is_too_late) {
    risks.risk_12h = risks.risk_24h = risks.blood = {.why_not = "has a clot"};
    return scored;
  }
  risks.blood = blood_ ? blood_->forecast(stay, results, stay_cells(stay)) : no_model("blood");
  risks.risk_12h = risks.risk_24h = no_model("warning");
  if (warning_) warn(charts, {index, at}, looking, scored.risks);
  return scored;
}

Forecast Forecaster::improvement(const PatientStays& patient, const Dvt& dvt) {
  if (!improvement_) return no_model("improvement");
  if (!dvt.stay || !patient.facts[*dvt.stay].inpatient) {
    return {.why_not = "it was not found in a stay in hospital"};
  }
  const Stay& stay = patient.stays[*dvt.stay];
  const Label label = dvt.clot.label;
  Cells cells = stay_cells(stay);
  cells["side"] = dvt.side == nlp::Side::none ? "" : name(dvt.side);
  cells["class"] = name(label);
  cells["pulmonaryembolism"] = label == Label::pe_and_dvt ? "yes" : "no";
  if (dvt.previous_vte) cells["previousvte"] = cells["previousvteonrecord"] = "yes";
  // The model is of day 1, so it must not see how the patient then fared.
  const Elapsed first_day = stay.elapsed(surely_by(dvt.clot.onset.value())) + day;
  return improvement_->forecast(stay, results_at(patient, *dvt.stay, first_day), cells);
}

}  // namespace clotscan::workspace
