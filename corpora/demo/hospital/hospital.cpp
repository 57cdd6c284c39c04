#include "corpora/demo/hospital/hospital.h"

#include <fmt/format.h>

#include <utility>

#include "corpora/demo/hospital/charting.h"
#include "corpora/demo/hospital/coding.h"
#include "corpora/demo/hospital/histories.h"
#include "corpora/demo/report_generator.h"
#include "corpora/error.h"
#include "corpora/table/table_writer.h"

namespace clotscan::demo {
namespace {

namespace chrono = std::chrono;

// One file, whose every row begins with the encounter and the patient.
class Sheet {
 public:
  Sheet(const std::string& path, std::initializer_list<Column> columns)
      : writer_(path, output_format("", path), with_ids(columns)), batch_(writer_.batch()) {}

  RowBatch& row(const Encounter& encounter) {
    if (++rows_ % 1024 == 0) writer_.append(batch_);
    return batch_.text(encounter.id).text(encounter.patient_id);
  }

  void finish() {
    writer_.append(batch_);
    writer_.finish();
  }

 private:
  static std::vector<Column> with_ids(std::initializer_list<Column> columns) {
    std::vector<Column> all{{"encounter_id"}, {"patient_id"}};
    all.insert(all.end(), columns);
    return all;
  }

  TableWriter writer_;
  RowBatch batch_;
  std::uint64_t rows_ = 0;
};

Sheet report_sheet(const std::string& path) {
  return {path,
          {{"report_id"}, {"time"}, {"modality"}, {"text"}, {std::string(true_class_column)}}};
}

std::string past_of(const Patient& patient, const Visit& visit, const Scan& scan) {
  const auto days = static_cast<int>((scan.time - visit.begins) / day);
  if (visit.ward == orthopaedics && days > 0)
    return fmt::format("Day {} after joint surgery.", days);
  if (patient.has_cancer) return "Known cancer.";
  return days > 1 ? fmt::format("In hospital for {} days.", days) : "";
}

// Writes patients down.
class Records {
 public:
  Records(const HospitalFiles& files, chrono::local_days start, Hours now, std::uint64_t seed)
      : start_(start),
        now_(now),
        dice_(seed, 1),
        coders_(now, Dice(seed, 2)),
        encounters_(files.encounters, {{"setting"},
                                       {"ward"},
                                       {"admitted"},
                                       {"discharged"},
                                       {"age", ColumnType::integer},
                                       {"sex"}}),
        diagnoses_(files.diagnoses, {{"code"}, {"poa"}}),
        first_versions_(report_sheet(files.first_versions)),
        reports_(report_sheet(files.reports)),
        measurements_(files.measurements, {{"time"}, {"name"}, {"value", number}, {"unit"}}),
        drug_orders_(files.drug_orders,
                     {{"time"}, {"drug"}, {"dose", number}, {"unit"}, {"route"}, {"frequency"}}),
        improvement_(files.improvement, {{"age", ColumnType::integer},
                                         {"WBC", number},
                                         {"APTT", number},
                                         {"TT", number},
                                         {"Day 1 symptom score", number},
                                         {"Discharge symptom score", number}}) {}

  void add(const Patient& patient) {
    Encounter ids{.patient_id = fmt::format("DEMO-P{:05}", ++patient_count_)};
    for (const Visit& visit : patient.visits) {
      ids.id = fmt::format("DEMO-V{:05}", ++visit_count_);
      RowBatch& row = encounters_.row(ids).text(name(visit.setting));
      row.text(visit.ward ? visit.ward->name : "").text(clock(visit.begins));
      row.text(visit.ends <= now_ ? clock(visit.ends) : "");
      row.integer(patient.age_at(visit.begins)).text(name(patient.sex));
      for (const auto& [code, poa] : coders_.code(patient, visit)) {
        diagnoses_.row(ids).text(code).text(poa);
      }
      for (const Scan& scan : visit.scans) add_report(ids, patient, visit, scan);
      add_chart(ids, patient.age_at(visit.begins), chart_visit(patient, visit, now_, dice_));
    }
  }

  [[nodiscard]] std::uint64_t report_count() const { return report_count_; }

  void finish() {
    for (Sheet* sheet : {&encounters_, &diagnoses_, &first_versions_, &reports_, &measurements_,
                         &drug_orders_, &improvement_}) {
      sheet->finish();
    }
  }

 private:
  static constexpr ColumnType number = ColumnType::real;

  [[nodiscard]] std::string clock(Hours time) const {
    return to_string({start_ + chrono::minutes(static_cast<std::int64_t>(time * 60)), true});
  }

  [[nodiscard]] std::string date(Hours time) const {
    return to_string({start_ + chrono::days(static_cast<std::int64_t>(time / day))});
  }

  void add_report(const Encounter& ids, const Patient& patient, const Visit& visit,
                  const Scan& scan) {
    const Particulars known{.age = patient.age_at(visit.begins),
                            .is_female = patient.sex == Sex::female,
                            .past = past_of(patient, visit, scan),
                            .day = date(scan.time),
                            .earlier_day = scan.earlier ? date(*scan.earlier) : "",
                            .vein = std::string(patient.clot ? patient.clot->vein : ""),
                            .artery = std::string(patient.clot ? patient.clot->artery : ""),
                            .doubtful = scan.doubtful};
    const std::string id = fmt::format("DEMO-R{:05}", ++report_count_);
    const auto write = [&](Sheet& sheet, std::string_view heading, const Scenario& scenario) {
      RowBatch& row = sheet.row(ids).text(id).text(clock(scan.time)).text(scenario.exam.modality);
      row.text(std::string(heading) + generator_.write(scenario, known, dice_));
      row.text(name(scenario.label));
    };
    write(reports_, scan.corrected ? "CORRECTED REPORT\n\n" : "", scan.scenario);
    if (scan.corrected) {
      write(first_versions_, "", {.exam = scan.scenario.exam, .style = scan.scenario.style});
    }
  }

  void add_chart(const Encounter& ids, int age, const Chart& chart) {
    for (const auto& [time, name, value, unit] : chart.readings) {
      measurements_.row(ids).text(clock(time)).text(name).real(value).text(unit);
    }
    for (const Order& order : chart.orders) {
      RowBatch& row = drug_orders_.row(ids).text(clock(order.time)).text(order.drug);
      row.real(order.milligrams).text("mg").text(order.route).text(order.frequency);
    }
    if (const auto& recovery = chart.recovery) {
      RowBatch& row = improvement_.row(ids).integer(age).real(recovery->white_cells);
      row.real(recovery->aptt).real(recovery->thrombin_time);
      row.real(recovery->first_score).real(recovery->discharge_score);
    }
  }

  chrono::local_seconds start_;
  Hours now_;
  Dice dice_;
  Coders coders_;
  ReportGenerator generator_;
  Sheet encounters_, diagnoses_, first_versions_, reports_, measurements_, drug_orders_,
      improvement_;
  std::uint64_t patient_count_ = 0;
  std::uint64_t visit_count_ = 0;
  std::uint64_t report_count_ = 0;
};

HospitalFiles name_files(const std::filesystem::path& folder, std::string_view format) {
  output_format(format, "");  // An unknown one fails before the folder is made.
  std::error_code error;
  const auto file = [&](std::string_view name) {
    std::string path = folder / fmt::format("{}.{}", name, format);
    if (std::filesystem::exists(std::filesystem::symlink_status(path, error))) {
      throw UsageError("{} is there already and would be lost; name a new folder", path);
    }
    return path;
  };
  HospitalFiles files{file("encounters"), file("diagnoses"),    file("first_versions"),
                      file("reports"),    file("measurements"), file("drug_orders"),
                      file("improvement")};
  std::filesystem::create_directories(folder, error);
  if (error) throw OutputError("cannot make the folder {}: {}", folder.string(), error.message());
  return files;
}

}  // namespace

HospitalFiles write_hospital(const std::filesystem::path& folder, const HospitalOptions& options) {
  const chrono::year_month_day today(chrono::floor<chrono::days>(options.until));
  const auto months_ago = [&](int months) {
    return chrono::local_days((today.year() / today.month() - chrono::months(months)) / 1);
  };
  const chrono::local_days start = months_ago(24);
  const auto hours = [&](chrono::local_seconds time) {
    return chrono::duration<Hours, chrono::hours::period>(time - start).count();
  };
  const Calendar calendar{hours(options.until), hours(months_ago(5)), hours(months_ago(4))};

  HospitalFiles files = name_files(folder, options.format);
  Records records(files, start, calendar.now, options.seed);
  Histories histories(calendar, options.reports,
                      options.admissions.value_or(options.reports * 5 / 2), Dice(options.seed));
  while (const std::optional<Patient> patient = histories.next()) {
    records.add(*patient);
    if (options.on_progress) options.on_progress(records.report_count());
  }
  records.finish();
  return files;
}

}  // namespace clotscan::demo
