// An invented ward, for the tests of training from a workspace and of the watch list.
#pragma once

#include <bit>

#include "corpora/rng.h"
#include "corpora/table/table_reader.h"
#include "tests/tools/server/served.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/hospital_clock.h"
#include "tools/workspace/import.h"
#include "tools/workspace/labels.h"
#include "tools/workspace/patient_risks.h"
#include "tools/workspace/risk_training.h"
#include "tools/workspace/storage/database.h"
#include "tools/workspace/watch_list.h"

namespace clotscan::workspace::watched {

using namespace std::chrono;
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Cells = std::map<std::string, std::string>;

constexpr std::string_view dvt = "Acute thrombus in the left popliteal vein.";
constexpr std::string_view clear = "No pulmonary embolism.";
constexpr int past_stays = 96;
constexpr int today = 200 * 24;  // Times are in hours since 2025 began.

inline std::string at(double hour) {
  return to_string(Time{local_days(2025y / 1 / 1) + minutes(std::lround(hour * 60)), true});
}

// Stay sN of patient pN begins on day N. In every fourth a DVT is found at hour 80, and a third of
// those have no code for it. Their haemoglobin is low, and their pulse rises two days before.
class Watch : public test::ServerTest {
 protected:
  Watch() {
    for (int n = 1; n <= past_stays; ++n) {
      const std::string id = fmt::format("s{}", n);
      const bool has_clot = n % 4 == 0;
      admit(id, fmt::format("p{}", n), n * 24, (n * 24) + 120);
      chart(id, n * 24, 120, has_clot ? 32 : 999);
      scan(id, fmt::format("p{}", n), (n * 24) + 80, has_clot ? dvt : clear);
      code(id, has_clot && n % 3 != 0 ? "I82.432,N" : "J18.9,Y");
    }
    for (const auto& [name, rows] : tables) usual_sizes[name] = rows.size();
  }

  void admit(std::string_view id, std::string_view patient, int from, std::optional<int> until = {},
             std::string_view ward = "East") {
    tables["stays"] +=
        fmt::format("{},{},{},{},{},{},{}\n", id, patient, at(from), until ? at(*until) : "", ward,
                    30 + rng.below(30), rng.below(2) == 0 ? "F" : "M");
  }

  void measure(std::string_view id, const std::string& time, std::string_view result,
               const std::string& recorded = "") {
    tables["chart"] += fmt::format("{},,{},{},{}\n", id, time, result, recorded);
  }

  void chart(std::string_view id, int from, int length, int ill_from) {
    for (int hour = 0; hour < length; hour += 8) {
      const bool ill = hour >= ill_from;
      measure(id, at(from + hour), fmt::format("Pulse,{},", (ill ? 100 : 60) + rng.below(45)));
      if (hour % 24 != 0) continue;
      measure(id, at(from + hour), fmt::format("Hb,{},g/L", (ill ? 88 : 115) + rng.below(40)));
      measure(id, at(from + hour), fmt::format("Neutrophils,{},%", 50 + rng.below(30)));
    }
  }

  void scan(std::string_view id, std::string_view patient, int hour, std::string_view text) {
    tables["reports"] +=
        fmt::format("r{0}-{1},{2},{0},{3},{4}\n", id, hour, patient, at(hour), text);
  }

  void code(std::string_view id, std::string_view code_and_flag) {
    tables["codes"] += fmt::format("{},{}\n", id, code_and_flag);
  }

  // Three days in hospital, up to an hour ago.
  void inpatient(const std::string& id, bool ill, std::string_view ward = "East") {
    admit(id, "p-" + id, today - 73, {}, ward);
    chart(id, today - 73, 73, ill ? 0 : 999);
  }

  // Imports what was added since the last call.
  void send() {
    const Cells headers{{"stays", "encounter_id,patient_id,admitted,discharged,ward,age,sex\n"},
                        {"chart", "encounter_id,patient_id,time,name,value,unit,storetime\n"},
                        {"orders", "encounter_id,time,drug,dose,unit\n"},
                        {"reports", "report_id,patient_id,encounter_id,time,text\n"},
                        {"codes", "encounter_id,code,poa\n"}};
    std::vector<std::string> files;
    for (const auto& [name, rows] : std::exchange(tables, {})) {
      files.push_back(folder.write(name + ".csv", headers.at(name) + rows));
    }
    import_files(site, {}, files, {});
  }

  risk::RiskModel train_blood() {
    risk::Plan plan{{{.table = blood_table(site, {}, {}), .recipe = risk::blood_recipe(0)}}};
    keep_learners(plan.jobs[0].recipe, {"logistic"});
    return risk::train(plan, {.folds = 2}).model;
  }

  // They learn from the usual past stays alone, and so are trained only once.
  void add_models() {
    Cells later;
    for (auto& [name, rows] : tables) {
      if (rows.size() > usual_sizes[name]) later[name] = rows.substr(usual_sizes[name]);
      rows.resize(usual_sizes[name]);
    }
    send();
    static const std::string warning =
        risk::train(warning_plan(site, {}, {}), {.folds = 2}).model.save();
    static const std::string blood = train_blood().save();
    store_risk_model(site, {}, RiskModelFile::read(folder.write("warning.model", warning)));
    store_risk_model(site, {}, RiskModelFile::read(folder.write("blood.model", blood)));
    tables = later;
    if (!tables.empty()) send();
  }

  WatchList list(const WatchFilter& filter = {}) { return list_inpatients(site, {}, filter, {}); }

  std::vector<std::string> listed(const WatchFilter& filter = {}) {
    std::vector<std::string> ids;
    for (const WatchRow& row : list(filter).items) ids.push_back(row.stay.encounter.id);
    return ids;
  }

  StayRisks row_of(std::string_view id) {
    for (const WatchRow& row : list().items) {
      if (row.stay.encounter.id == id) return row.stay;
    }
    throw std::runtime_error("it is not on the list");
  }

  void label(std::string_view report_id, Label answer) {
    const auto key =
        site.database().value<ReportKey>("SELECT key FROM reports WHERE id = ?", {report_id});
    save(site, nurse, {.report = key, .label = answer});
  }

  // Every feature of both recipes, bit for bit.
  std::vector<std::uint32_t> features() {
    std::vector<risk::FeatureTable> all{blood_table(site, {}, {})};
    for (const auto& one : warning_set(site, {}, {}).tables) all.push_back(one.table);
    std::vector<std::uint32_t> bits;
    for (const risk::FeatureTable& table : all) {
      for (std::size_t row = 0; row < table.values.rows(); ++row) {
        for (const float value : table.values.row(row).values) {
          bits.push_back(std::bit_cast<std::uint32_t>(value));
        }
      }
    }
    return bits;
  }

  // By stay: its outcome, why it is set aside, or its history.
  std::map<std::string, risk::warning::Stay> outcomes() {
    const risk::warning::TrainingSet set = warning_set(site, {}, {});
    std::map<std::string, risk::warning::Stay> stays;
    for (const auto& stay : set.charts->stays()) stays[stay.encounter.id] = stay;
    return stays;
  }

  // By stay.
  [[nodiscard]] std::map<std::string, Cells> rows(std::string_view name) const {
    std::map<std::string, Cells> all;
    for (TableReader table(folder.path() / name); table.next();) {
      Cells row;
      for (std::size_t i = 0; i < table.row().size(); ++i) row[table.columns()[i]] = table.row()[i];
      all[row.at("encounter_id")] = row;
    }
    return all;
  }

  Rng rng{7};
  Cells tables;
  std::map<std::string, std::size_t> usual_sizes;
  Moment in_utc = sys_days(2025y / 1 / 1) + hours(today);
  Moment now = in_utc - (machine_time(in_utc).time_since_epoch() - in_utc.time_since_epoch());
  Workspace site{path, {.create = true, .clock = [this] { return now; }}};
  UserId nurse = add_user(site, {}, "nurse", Role::coder).id;
};

}  // namespace clotscan::workspace::watched
