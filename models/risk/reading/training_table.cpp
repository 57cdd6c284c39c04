#include "models/risk/reading/training_table.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "models/risk/reading/baselines.h"
#include "models/risk/reading/column_kinds.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/giveaways.h"
#include "models/risk/reading/patients.h"
#include "models/risk/reading/target.h"
#include "models/risk/reading/units.h"

namespace clotscan::risk {
namespace {

using ColumnSet = std::set<const TextColumn*>;

ColumnSet named_columns(const TextTable& table, const std::vector<std::string>& names,
                        std::string_view option) {
  ColumnSet columns;
  for (const std::string& name : names) columns.insert(&table.require(name, option));
  return columns;
}

template <typename Holds>
const TextColumn* first_column(const TextTable& table, Holds holds) {
  const auto found = std::ranges::find_if(table.columns, holds);
  return found == table.columns.end() ? nullptr : &*found;
}

// By its name: a length of stay, or anything of the discharge or the follow-up.
bool is_known_only_later(std::string_view column) {
  const std::string key = column_key(split_unit(column).name);
  if (key.starts_with("previous") || key.starts_with("prior")) return false;
  const auto has = [&](std::string_view part) { return key.find(part) != key.npos; };
  return has("discharge") || has("lengthofstay") || has("followup") ||
         is_among(key, "los losdays hospitallos iculos hospitaldays daysinhospital");
}

// 0 if the cell is neither a year nor a date.
int year_of(std::string_view cell) {
  const auto number = Quantity::parse(cell);
  const bool is_year =
      number && number->unit.empty() && number->value >= 1900 && number->value < 2300;
  return is_year ? static_cast<int>(number->value) : read_year(cell).value_or(0);
}

class TableMaker {
 public:
  TableMaker(const TextTable& text, Outcome outcome, const ColumnChoices& choices)
      : text_(text),
        outcome_(outcome),
        target_(read_target(text, outcome, choices)),
        dropped_(named_columns(text, choices.dropped, "--drop")),
        kept_(named_columns(text, choices.kept, "--keep")),
        categories_(named_columns(text, choices.categories, "--category")),
        patients_(find_patients(text, choices.patient)),
        date_column_(find_dates(choices.date)) {}

  FeatureTable make() {
    table_.source = text_.source;
    table_.target = target_.name;
    table_.excluded = target_.excluded;
    table_.notes = text_.notes;
    std::ranges::copy(target_.notes, std::back_inserter(table_.notes));
    for (const TextColumn& column : text_.columns) {
      if (&column != target_.column) read_column(column);
    }
    leave_out_giveaways();
    gather_rows(table_);
    if (patients_.column == nullptr) table_.patients = link_copies(table_);
    if (!patients_.note.empty()) table_.notes.push_back(patients_.note);
    if (outcome_ == Outcome::event) table_.baselines = baselines();
    return std::move(table_);
  }

 private:
  [[nodiscard]] const TextColumn* find_dates(const std::string& name) const {
    if (outcome_ == Outcome::event) return nullptr;
    if (!name.empty()) return &text_.require(name, "--date");
    const TextColumn* years = first_column(text_, [](const TextColumn& column) {
      return is_among(column_key(column.name), "year admissionyear admityear yearofadmission");
    });
    if (years != nullptr) return years;
    return first_column(text_, [](const TextColumn& column) {
      const std::string key = column_key(column.name);
      return key != "dob" && key.find("birth") == key.npos && holds_dates(column);
    });
  }

  [[nodiscard]] std::string_view reason_to_skip(const TextColumn& column) const {
    if (dropped_.contains(&column)) return "--drop names it";
    if (&column == patients_.column) return "it tells the patients apart";
    if (&column == date_column_) return "it gives the years for validation on later ones";
    if (&column == target_.discharge_score) return "it gives the target away";
    if (is_known_only_later(column.name) && !kept_.contains(&column)) {
      return "its name says that it is known only later (--keep uses it all the same)";
    }
    return {};
  }

  void read_column(const TextColumn& column) {
    if (const std::string_view reason = reason_to_skip(column); !reason.empty()) {
      table_.left_out.push_back({column.name, std::string(reason)});
      return;
    }
    auto kind = kind_of(
        column, patients_.numbers,
        {.is_feature = kept_.contains(&column), .is_category = categories_.contains(&column)});
    if (const auto* reason = std::get_if<NoFeature>(&kind)) {
      table_.left_out.push_back({column.name, std::string(describe(*reason))});
      return;
    }
    // Scoring finds it by name, which another column must not share.
    ColumnValues read = read_values(text_, text_.require(column.name, "the header"),
                                    std::get<FeatureInfo>(std::move(kind)));
    const std::vector<std::size_t> impossible = impossible_rows(read);
    if (4 * impossible.size() <= read.present().size()) {
      set_missing(read, impossible, Fault::impossible);
    } else {
      table_.notes.push_back(fmt::format(
          "{}: {} values are outside what is possible{}, too many for slips, so they are used as "
          "they are. Check for mixed units.",
          column.name, impossible.size(),
          read.feature.unit.empty() ? "" : " in " + read.feature.unit));
    }
    note_faults(text_, read, table_.notes);
    columns_.push_back(std::move(read));
  }

  void leave_out_giveaways() {
    const std::vector<double> strength = strengths(columns_, target_.values, outcome_);
    std::vector<ColumnValues> fair;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string& name = columns_[i].feature.name;
      if (strength[i] >= giveaway_strength && !kept_.contains(text_.find(name))) {
        table_.left_out.push_back({name, "it gives the target away (--keep uses it all the same)"});
        continue;
      }
      if (strength[i] >= suspect_strength) {
        table_.notes.push_back(fmt::format(
            "{} nearly tells the target by itself ({} {:.2f}). If it is known only after the "
            "outcome, leave it out with --drop.",
            name, outcome_ == Outcome::event ? "AUC" : "correlation", strength[i]));
      }
      fair.push_back(std::move(columns_[i]));
    }
    columns_ = std::move(fair);
  }

  // A score that --drop keeps from the model is still compared with it.
  std::vector<ScorePoints> baselines() {
    std::erase_if(columns_, [](auto& column) { return !bears_on_a_score(column.feature.name); });
    for (const TextColumn* column : dropped_) {
      if (!bears_on_a_score(column->name)) continue;
      const auto kind = kind_of(*column, patients_.numbers, {.is_feature = true});
      if (const auto* feature = std::get_if<FeatureInfo>(&kind)) {
        ColumnValues& read = columns_.emplace_back(read_values(text_, *column, *feature));
        set_missing(read, impossible_rows(read), Fault::impossible);
      }
    }
    FeatureTable items;
    gather_rows(items);
    return clinical_baselines(items);
  }

  void gather_rows(FeatureTable& table) const {
    for (const ColumnValues& column : columns_) table.features.push_back(column.feature);
    table.values = Matrix::dense(columns_.size());
    std::vector<float> values(columns_.size());
    for (std::size_t row = 0; row < text_.rows(); ++row) {
      if (std::isnan(target_.values[row])) continue;
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = columns_[i].values[row];
      table.values.append({values});
      table.targets.push_back(target_.values[row]);
      table.patients.push_back(patients_.numbers[row]);
      if (date_column_ != nullptr) table.years.push_back(year_of((*date_column_)[row]));
    }
  }

  const TextTable& text_;
  Outcome outcome_;
  Target target_;
  ColumnSet dropped_;
  ColumnSet kept_;
  ColumnSet categories_;
  Patients patients_;  // For every row of the text.
  const TextColumn* date_column_;
  std::vector<ColumnValues> columns_;
  FeatureTable table_;
};

}  // namespace

TableOptions with_sought_names(TableOptions options, const ColumnChoices& choices) {
  for (const std::string& name : {choices.target, choices.discharge_score}) {
    if (!name.empty()) options.needed.push_back(name);
  }
  if (options.needed.empty()) options.needed = {"discharge_score", "discharge_symptom_score"};
  options.wanted = {"age", "sex"};
  for (const std::string& name : {choices.patient, choices.first_score, choices.date}) {
    if (!name.empty()) options.wanted.push_back(name);
  }
  return options;
}

FeatureTable make_training_table(const TextTable& table, Outcome outcome,
                                 const ColumnChoices& choices) {
  return TableMaker(table, outcome, choices).make();
}

}  // namespace clotscan::risk
