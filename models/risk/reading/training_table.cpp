#include "models/risk/reading/training_table.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "models/risk/reading/baselines.h"
#include "models/risk/reading/column_kinds.h"
#include "models/risk/reading/column_values.h"
#include "models/risk/reading/giveaways.h"
#include "models/risk/reading/target.h"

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

// Numbers the different keys in order of appearance. An empty key is like no other.
template <typename Key>
std::vector<std::uint32_t> number_by(std::size_t rows, Key key_of) {
  std::unordered_map<std::string, std::uint32_t> numbers;
  std::vector<std::uint32_t> result;
  std::uint32_t next = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string key = key_of(row);
    result.push_back(key.empty() ? next : numbers.try_emplace(key, next).first->second);
    if (result.back() == next) ++next;
  }
  return result;
}

// Without IDs, rows that agree in this many numbers are copies of one patient's.
std::vector<std::uint32_t> link_copies(const FeatureTable& table) {
  constexpr std::ptrdiff_t telling_numbers = 8;
  const bool can_tell = std::ranges::count(table.features, FeatureKind::number,
                                           &FeatureInfo::kind) >= telling_numbers;
  return number_by(table.values.rows(), [&](std::size_t row) {
    const auto bytes = std::as_bytes(table.values.row(row).values);
    return std::string(reinterpret_cast<const char*>(bytes.data()), can_tell ? bytes.size() : 0);
  });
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
        patient_column_(find_patients(choices.patient)),
        date_column_(find_dates(choices.date)),
        patients_(number_by(text.rows(), [&](std::size_t row) {
          const std::string_view id = patient_column_ != nullptr ? (*patient_column_)[row] : "";
          return is_blank(id) ? std::string() : folded(id_key(id));
        })) {}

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
    gather_rows();
    if (patient_column_ == nullptr) {
      table_.patients = link_copies(table_);
      table_.notes.emplace_back(
          "No patient column: each row counts as a patient. If some have several rows, name it "
          "with --id, or the scores will be too high.");
    }
    if (outcome_ == Outcome::event) table_.baselines = clinical_baselines(table_);
    return std::move(table_);
  }

 private:
  [[nodiscard]] const TextColumn* find_patients(const std::string& name) const {
    if (!name.empty()) return &text_.require(name, "--id");
    if (const auto* usual = first_column(text_, [](auto& c) { return names_a_patient(c.name); })) {
      return usual;
    }
    return first_column(text_, [](auto& column) { return column_key(column.name) == "id"; });
  }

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
    if (&column == patient_column_) return "it tells the patients apart";
    if (&column == date_column_) return "it gives the years for validation on later ones";
    if (&column == target_.discharge_score) return "it gives the target away";
    return {};
  }

  void read_column(const TextColumn& column) {
    if (const std::string_view reason = reason_to_skip(column); !reason.empty()) {
      table_.left_out.push_back({column.name, std::string(reason)});
      return;
    }
    auto kind = kind_of(
        column, patients_,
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

  void gather_rows() {
    for (const ColumnValues& column : columns_) table_.features.push_back(column.feature);
    table_.values = Matrix::dense(columns_.size());
    std::vector<float> values(columns_.size());
    for (std::size_t row = 0; row < text_.rows(); ++row) {
      if (std::isnan(target_.values[row])) continue;
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = columns_[i].values[row];
      table_.values.append({values});
      table_.targets.push_back(target_.values[row]);
      table_.patients.push_back(patients_[row]);
      if (date_column_ != nullptr) table_.years.push_back(year_of((*date_column_)[row]));
    }
  }

  const TextTable& text_;
  Outcome outcome_;
  Target target_;
  ColumnSet dropped_;
  ColumnSet kept_;
  ColumnSet categories_;
  const TextColumn* patient_column_;
  const TextColumn* date_column_;
  std::vector<std::uint32_t> patients_;  // For every row of the text.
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
