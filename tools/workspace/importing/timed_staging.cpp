#include "tools/workspace/importing/timed_staging.h"

#include <algorithm>
#include <deque>

#include "corpora/clinical/identifier.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/importing/stable_hash.h"
#include "tools/workspace/storage/clinical_rows.h"

namespace clotscan::workspace {
namespace {

// They are read before their transaction begins, since a pipe may stall.
constexpr std::size_t rows_at_a_time = 2000;

// The known rows of one patient, encounter, time and name, which are ?1 to ?4. The last column says
// whether `columns` equal `values` too.
class Lookup {
 public:
  Lookup(std::string_view table, std::string_view columns, std::string_view values) {
    for (const std::string_view index : {"patient", "encounter"}) {
      sql_.push_back(fmt::format(
          "SELECT key, added, ({1}) IS ({2}) FROM {0} INDEXED BY {0}_by_{3} WHERE {3} <> '' AND "
          "patient = ?1 AND encounter = ?2 AND time = ?3 AND name = ?4 AND removed IS NULL",
          table, columns, values, index));
    }
  }

  [[nodiscard]] const std::string& sql(std::string_view encounter) const {
    return sql_[encounter.empty() ? 0 : 1];
  }

 private:
  std::vector<std::string> sql_;
};

Measurement with_texts_in(std::deque<std::string>& texts, Measurement kept) {
  for (auto* text : {&kept.encounter_id, &kept.patient_id, &kept.name, &kept.code, &kept.unit}) {
    *text = texts.emplace_back(*text);
  }
  return kept;
}

// Not of when it was recorded: a correction of one result sends the order's others again.
std::int64_t digest_of(const Measurement& one) {
  return stable_hash(fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", one.patient_id, one.encounter_id,
                                 to_string(one.time), one.name, one.code,
                                 one.value ? fmt::to_string(*one.value) : "", one.unit,
                                 one.abnormal ? fmt::to_string(*one.abnormal) : ""));
}

}  // namespace

TimedStaging::TimedStaging(Database& database, const ImportOptions& options, ImportSummary& summary)
    : database_(database),
      options_(options),
      summary_(summary),
      generation_(database.value("SELECT generation + 1 FROM state")),
      repeated_(database.value<std::size_t>("SELECT max(key) FROM measurements") + 1) {}

void TimedStaging::stage_all(std::string_view table, const auto& rows,
                             const ClinicalTable& source) {
  Transaction transaction(database_, Access::bulk);
  const auto last = database_.value(fmt::format("SELECT max(key) FROM {}", table));
  for (const auto& row : rows) stage(row);
  mark_stale(database_, Due::on_publishing,
             fmt::format("SELECT DISTINCT patient, encounter, NULL FROM {} WHERE key > ?", table),
             {last});
  transaction.commit();
  rows_ += rows.size();
  if (options_.on_progress) options_.on_progress(rows_, source.reader().progress());
}

std::pair<StoredMeasurement, bool> TimedStaging::store(const Measurement& measurement,
                                                       Source source) {
  static const Lookup lookup(
      "measurements",
      "has_clock, elapsed, recorded, recorded_has_clock, code, value, unit, abnormal",
      "?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12");
  const auto& [encounter_id, patient_id, time, recorded, elapsed, name, code, value, unit,
               abnormal] = measurement;
  const std::string_view encounter = id_key(encounter_id);
  const Values values{id_key(patient_id),
                      encounter,
                      time.value,
                      name.empty() ? code : name,
                      time.has_clock,
                      elapsed,
                      moment_of(recorded),
                      has_clock(recorded),
                      code,
                      value,
                      unit,
                      abnormal};
  std::vector<std::int64_t> others;
  {
    Rows rows = database_.query(lookup.sql(encounter), values);
    std::int64_t key = 0;
    std::int64_t added = 0;
    for (bool same = false; rows.next(key, added, same);) {
      if (added < generation_ && same) repeated_[key] = true;
      if (same) return {{key, added}, false};
      if (added < generation_) others.push_back(key);
    }
  }
  // Of a day alone, two results may well both be true.
  if (time.has_clock && source == Source::table) doubted_.insert(others.begin(), others.end());
  database_.run(
      "INSERT INTO measurements VALUES (NULL, (SELECT generation + 1 FROM state), NULL, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      values);
  return {{database_.value("SELECT last_insert_rowid()"), generation_}, true};
}

// False if it was gone already, or stays for another order.
bool TimedStaging::remove(const ResultSending& result) {
  const StoredMeasurement& stored = result.stored;
  if (stored.key == 0 || is_shared(database_, result)) return false;
  if (database_.run(
          "UPDATE measurements SET removed = ? WHERE key = ? AND added = ? AND removed IS NULL",
          {generation_, stored.key, stored.added}) == 0) {
    return false;
  }
  doubted_.erase(stored.key);
  mark_stale(database_, Due::on_publishing,
             "SELECT patient, encounter, NULL FROM measurements WHERE key = ?", {stored.key});
  return true;
}

void TimedStaging::stage(const Measurement& measurement) {
  summary_.measurements.count(!store(measurement, Source::table).second, false);
}

void TimedStaging::stage(const SentResult& result) {
  auto replaced = replaced_by(database_, result.sent);
  if (!replaced) {
    if (result.measurement) summary_.measurements.count(true, false);
    return;
  }
  ResultSending sent = result.sent;
  if (!result.measurement) {
    for (const ResultSending& old : *replaced) {
      if (remove(old)) ++summary_.measurements_withdrawn;
      if (sent.key.test.empty()) record_sending(database_, {old.key, sent.sending});
    }
  } else if (!replaced->empty() && replaced->front().digest == sent.digest) {
    sent.stored = replaced->front().stored;
    summary_.measurements.count(true, false);
  } else {
    const bool corrects = !replaced->empty() && remove(replaced->front());
    const auto [stored, is_new] = store(*result.measurement, Source::feed);
    sent.stored = stored;
    summary_.measurements.count(corrects || !is_new, corrects);
  }
  record_sending(database_, sent);
}

void TimedStaging::stage(const DrugOrder& order) {
  static const Lookup lookup("drug_orders", "has_clock, dose, unit, route, frequency",
                             "?5, ?6, ?7, ?8, ?9");
  const auto& [encounter_id, patient_id, time, name, dose, unit, route, frequency] = order;
  const std::string_view encounter = id_key(encounter_id);
  const Values values{id_key(patient_id), encounter, time.value, name,
                      time.has_clock,     dose,      unit,       route,
                      frequency};
  {
    Rows rows = database_.query(lookup.sql(encounter), values);
    std::int64_t unused = 0;
    for (bool same = false; rows.next(unused, unused, same);) {
      if (same) return summary_.drug_orders.count(true, false);
    }
  }
  database_.run(
      "INSERT INTO drug_orders VALUES (NULL, (SELECT generation + 1 FROM state), NULL, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?)",
      values);
  summary_.drug_orders.count(false, true);
}

void TimedStaging::add_sent(MeasurementReader& reader) {
  using Row = MeasurementReader::Row;
  for (Row row = Row::read; row != Row::end;) {
    std::vector<SentResult> rows;
    std::deque<std::string> texts;
    for (Measurement read;
         rows.size() < rows_at_a_time && (row = reader.next_row(read)) != Row::end;) {
      const auto cells = reader.table().reader().row();
      SentResult result{{result_key(cells), sending_in(cells)}};
      if (row == Row::read) {
        result.measurement = with_texts_in(texts, read);
        result.sent.digest = digest_of(read);
      }
      if (row == Row::read || result.sent.sending.stage == Stage::withdrawn)
        rows.push_back(std::move(result));
    }
    stage_all("measurements", rows, reader.table());
  }
}

void TimedStaging::add_measurements(const std::string& path, const ClinicalOptions& reading) {
  ItemDictionary items;
  for (const std::string& each : options_.items) read_items(each, options_.clinical(), items);
  MeasurementReader reader(path, options_.measurement_columns, reading, std::move(items));
  const bool is_feed = reader.table().reader().is_feed();
  if (is_feed) add_sent(reader);
  for (bool more = !is_feed; more;) {
    std::vector<Measurement> rows;
    std::deque<std::string> texts;
    for (Measurement row; rows.size() < rows_at_a_time && (more = reader.next(row));) {
      rows.push_back(with_texts_in(texts, row));
    }
    stage_all("measurements", rows, reader.table());
  }
  // The reading of a feed's reports has told some of them.
  for (std::string& note : reader.notes()) {
    if (std::ranges::count(summary_.notes, note) == 0) summary_.notes.push_back(std::move(note));
  }
}

void TimedStaging::add_drug_orders(const std::string& path) {
  DrugReader reader(path, options_.drug_columns, options_.clinical());
  for (bool more = true; more;) {
    std::vector<DrugOrder> rows;
    for (DrugOrder row; rows.size() < rows_at_a_time && (more = reader.next(row));) {
      rows.push_back(row);
    }
    stage_all("drug_orders", rows, reader.table());
  }
  std::ranges::copy(reader.notes(), std::back_inserter(summary_.notes));
}

void TimedStaging::finish() {
  std::erase_if(doubted_, [&](std::int64_t key) { return static_cast<bool>(repeated_[key]); });
  in_transactions(database_, doubted_, [&](std::int64_t key) {
    database_.run("UPDATE measurements SET removed = ? WHERE key = ?", {generation_, key});
  });
  Tally& tally = summary_.measurements;
  const std::size_t corrections = std::min(doubted_.size(), tally.added);
  tally.updated += corrections;
  tally.added -= corrections;
}

}  // namespace clotscan::workspace
