#include "models/risk/calculator/track_record.h"

#include <nlohmann/json.hpp>

#include "corpora/error.h"

namespace clotscan::risk {
namespace {

using nlohmann::json;

Cohort cohort_of(const json& counts) {
  Cohort cohort{counts.at("rows").get<std::size_t>(), counts.at("patients").get<std::size_t>()};
  if (!counts.at("events").is_null()) cohort.events = counts.at("events").get<std::size_t>();
  return cohort;
}

std::vector<TestScore> scores_of(const json& test) {
  std::vector<TestScore> scores;
  for (const auto& [key, ends] : test.at("intervals").items()) {
    // An infinite ratio is written as null.
    if (ends.is_null() || test.at(key).is_null() || ends.at(0).is_null() || ends.at(1).is_null()) {
      continue;
    }
    scores.push_back(
        {key, {test.at(key).get<double>(), ends.at(0).get<double>(), ends.at(1).get<double>()}});
  }
  return scores;
}

}  // namespace

TrackRecord read_track_record(const std::string& summary, const std::string& source) {
  try {
    const json all = json::parse(summary);
    const json& analysis = all.at("analyses").at(0);
    return {.table = all.at("table").get<std::string>(),
            .training = cohort_of(analysis.at("training_set")),
            .test = cohort_of(analysis.at("test_set")),
            .threshold_rule = analysis.at("threshold_rule").get<std::string>(),
            .scores = scores_of(all.at("test")),
            .notes = all.at("notes").get<std::vector<std::string>>()};
  } catch (const json::exception&) {
    throw InputError("{}: the model's record of its scores is damaged; train it again", source);
  }
}

}  // namespace clotscan::risk
