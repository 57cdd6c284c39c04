#include "tools/workspace/importing/staging.h"

#include <algorithm>
#include <utility>

#include "active_learning/stopping/validation_sample.h"
#include "corpora/clinical/identifier.h"
#include "nlp/verdict.h"
#include "tools/workspace/deriving/stale.h"
#include "tools/workspace/storage/clinical_rows.h"
#include "tools/workspace/storage/events.h"
#include "tools/workspace/storage/report_rows.h"

namespace clotscan::workspace {
namespace {

// An ID keeps its first spelling.
Details without_respellings(Details given, const Details& known) {
  for (const auto field : {&Details::patient_id, &Details::encounter_id}) {
    const std::string_view key = id_key(given.*field);
    if (key.empty() || key == id_key(known.*field)) (given.*field).clear();
  }
  return given;
}

// An empty cell erases nothing.
Details merge(Details known, const Details& given) {
  for (const auto field : {&Details::patient_id, &Details::encounter_id, &Details::modality}) {
    if (!(given.*field).empty()) known.*field = given.*field;
  }
  if (given.time) known.time = given.time;
  if (given.label) known.label = given.label;
  return known;
}

// By the reader's own verdict, which a model may have overruled.
active::Stratum stratum_of(const nlp::Reading& reading) {
  return active::reader_stratum(
      {.features = {.read_as = *nlp::decide(reading.findings).label,
                    .flagged = reading.verdict.review != nlp::Review::none},
       .readable = reading.verdict.label.has_value()});
}

}  // namespace

Staging::Staging(Database& database)
    : database_(database),
      run_(database.value("SELECT run FROM state")),
      next_key_(database.value("SELECT published + 1 FROM state")),
      file_{.first_key = next_key_} {}

void Staging::add(const IncomingBatch& batch) {
  Transaction transaction(database_, Access::bulk);
  const std::int64_t first_key = next_key_;
  const bool has_feeds = database_.value<bool>("SELECT 1 FROM report_sendings");
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const std::string& id = batch.reports[i].id;
    const IncomingBatch::Row& row = batch.rows[i];
    ++summary_.rows;
    if (row.feed) {
      add_sent(batch, i);
      continue;
    }
    if (has_feeds && is_withdrawn(database_, id, row.details.patient_id)) {
      ++file_.withheld;
      ++summary_.unchanged;
      continue;
    }
    if (match(id, row.digest, row.details)) continue;
    const bool is_known = database_.value<bool>("SELECT 1 FROM reports WHERE id = ? AND +key < ?",
                                                {id, file_.first_key});
    const ReportKey key = insert(batch, i);
    if (is_known) {
      file_.under_known_id[id].push_back({key, row.details.patient_id});
    } else if (!row.first_with_id) {
      ++file_.shared_ids;
    }
  }
  mark_stale(database_, Due::on_publishing,
             "SELECT patient, encounter, key FROM reports WHERE key >= ?", {first_key});
  transaction.commit();
}

void Staging::add_sent(const IncomingBatch& batch, std::size_t i) {
  using Effect = FeedChange::Effect;
  const std::string& id = batch.reports[i].id;
  const Details& details = batch.rows[i].details;
  const FeedChange& change = *batch.rows[i].feed;
  const Effect effect = change.effect;
  record_sendings(database_, id, change);
  const bool stands = effect == Effect::same_text || effect == Effect::new_text;
  if (effect == Effect::withdrawal || (stands && change.was_withdrawn)) {
    for (const ReportKey key : change.known) withdrawn_[key] = !stands;
  }
  if (effect == Effect::withdrawal) {
    ++summary_.withdrawn;
  } else if (effect == Effect::new_text) {
    const ReportKey key = insert(batch, i);
    if (change.known.size() == 1) link(change.known[0], key);
    file_.shared_ids += change.known.size() > 1 ? 1 : 0;
  } else if (stands && change.was_withdrawn) {
    updates_.push_back({change.known[0], details, false, true});
  } else if (!stands || !match(id, change.digest, details)) {
    ++summary_.unchanged;
    file_.outdated += effect == Effect::outdated ? 1 : 0;
    file_.ambiguous += effect == Effect::ambiguous ? 1 : 0;
  }
}

// Whether the row is a known report. One that differs from an earlier row of its own file is not.
bool Staging::match(const std::string& id, std::int64_t digest, const Details& details) {
  Rows rows = database_.query(
      "SELECT key, next IS NULL, patient_id, encounter_id, modality, time, has_clock, "
      "(SELECT label FROM labels WHERE report = key AND action = 'import' ORDER BY id DESC LIMIT "
      "1) "
      "FROM reports WHERE id = ? AND digest = ?",
      {id, digest});
  std::optional<Update> update;
  bool is_superseded = false;
  ReportKey key{};
  Details known;
  std::optional<std::chrono::local_seconds> time;
  for (bool is_current = false, clock = false;
       rows.next(key, is_current, known.patient_id, known.encounter_id, known.modality, time, clock,
                 known.label);) {
    if (!may_be_one_patient(id_key(known.patient_id), id_key(details.patient_id))) continue;
    known.time = time ? std::optional(Time{*time, clock}) : std::nullopt;
    const Details given = without_respellings(details, known);
    const Details merged = merge(known, given);
    if (!is_current) {
      is_superseded = true;
    } else if (merged == known) {
      file_.repeats += file_.matched.has(key) ? 1 : 0;
      file_.matched.add(key);
      ++summary_.unchanged;
      return true;
    } else if (!update && !file_.matched.has(key)) {
      const bool new_label = std::exchange(known.label, merged.label) != merged.label;
      update = {key, given, new_label, merged != known};
    }
  }
  if (update) {
    file_.matched.add(update->key);
    updates_.push_back(*std::move(update));
    return true;
  }
  if (!is_superseded) return false;
  ++file_.superseded;
  ++summary_.unchanged;
  return true;
}

ReportKey Staging::insert(const IncomingBatch& batch, std::size_t i) {
  const ReportKey key{next_key_++};
  const IncomingBatch::Row& row = batch.rows[i];
  const Details& details = row.details;
  database_.run(
      "INSERT INTO reports (key, origin, status, label, time, has_clock, id, patient_id, "
      "encounter_id, modality, digest, wording, stratum, patient, encounter) "
      "VALUES (?1, ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, id_key(?7), id_key(?8))",
      {key, details.label ? Status::imported : Status::unlabelled, details.label,
       moment_of(details.time), has_clock(details.time), batch.reports[i].id, details.patient_id,
       details.encounter_id, details.modality, row.digest, row.wording,
       stratum_of(batch.predictions[i].reading)});
  database_.run("INSERT INTO texts VALUES (?, ?)", {key, batch.reports[i].text});
  database_.run("INSERT INTO words (rowid, text) VALUES (?, ?)", {key, row.indexed});
  add_classification(database_, run_, key, batch.predictions[i], batch.findings[i]);
  if (details.label) {
    add_event(database_, {.report = key, .action = Action::import, .label = details.label});
    ++summary_.labels;
  }
  file_.matched.add(key);
  ++summary_.added;
  return key;
}

// The one report of another patient that has the same ID, text and time of day. Short IDs, stock
// phrases and bare dates recur between patients, so no two of the three would do.
std::optional<ReportKey> Staging::misfiled_as(ReportKey newcomer) const {
  const auto twins = database_.column<ReportKey>(R"(
    SELECT was.key FROM reports AS r CROSS JOIN reports AS was USING (id, digest)
    WHERE r.key = ? AND was.key <> r.key AND +was.time = r.time AND r.time % 86400 <> 0
      AND was.next IS NULL AND NOT was.withdrawn)",
                                                 {newcomer});
  if (twins.size() != 1 || file_.matched.has(twins[0])) return std::nullopt;
  return twins[0];
}

// A new text replaces an old one only where each has no other candidate. Otherwise all stay
// current.
void Staging::link_versions(const std::string& id, const std::vector<Newcomer>& newcomers) {
  if (const auto old = newcomers.size() == 1 ? misfiled_as(newcomers[0].key) : std::nullopt) {
    link(*old, newcomers[0].key);
    ++file_.moved;
    return;
  }
  std::vector<Newcomer> left_out;
  Newcomer known;
  for (Rows rows = database_.query(
           "SELECT key, patient_id FROM reports WHERE id = ? AND next IS NULL", {id});
       rows.next(known.key, known.patient_id);) {
    if (!file_.matched.has(known.key)) left_out.push_back(known);
  }
  const auto only_fit = [](const std::vector<Newcomer>& among, const Newcomer& one) {
    const auto fits = [&](const Newcomer& other) {
      return may_be_one_patient(id_key(one.patient_id), id_key(other.patient_id));
    };
    return std::ranges::count_if(among, fits) == 1 ? &*std::ranges::find_if(among, fits) : nullptr;
  };
  for (const Newcomer& newcomer : newcomers) {
    const Newcomer* old = only_fit(left_out, newcomer);
    if (old == nullptr || only_fit(newcomers, *old) == nullptr) {
      ++file_.shared_ids;
      continue;
    }
    link(old->key, newcomer.key);
  }
}

void Staging::link(ReportKey old, ReportKey newcomer) {
  database_.run("UPDATE reports SET next = ? WHERE key = ?", {newcomer, old});
  database_.run(R"(
    UPDATE reports AS r SET previous = was.key, origin = was.origin, version = was.version + 1,
      stratum = was.stratum, patient_id = coalesce(nullif(r.patient_id, ''), was.patient_id),
      encounter_id = coalesce(nullif(r.encounter_id, ''), was.encounter_id),
      modality = coalesce(nullif(r.modality, ''), was.modality),
      time = coalesce(r.time, was.time), has_clock = iif(r.time IS NULL, was.has_clock, r.has_clock)
    FROM reports AS was WHERE r.key = ? AND was.key = ?)",
                {newcomer, old});
  mark_report_stale(database_, Due::on_publishing, old);
  follow_ids(newcomer);
  resettle(database_, newcomer);
  --summary_.added;
  ++summary_.new_versions;
}

void Staging::end_file(const IncomingFile& file) {
  for (auto next = file_.under_known_id.begin(); next != file_.under_known_id.end();) {
    Transaction transaction(database_, Access::bulk);
    for (int done = 0; done < 256 && next != file_.under_known_id.end(); ++done, ++next) {
      link_versions(next->first, next->second);
    }
    transaction.commit();
  }
  std::ranges::copy(file.notes(), std::back_inserter(summary_.notes));
  const auto note = [&](std::size_t count, std::string_view what) {
    if (count > 0) summary_.notes.push_back(fmt::format("{}: {}: {}", file.name(), what, count));
  };
  note(file_.shared_ids, "reports that share an ID with another, and were kept beside it");
  note(file_.moved, "reports that now name another patient, and were moved to that one");
  note(file_.repeats, "rows that repeat an earlier row, and were taken once");
  note(file_.superseded, "rows with an earlier version's text, which leave the latest current");
  note(file_.outdated, "reports that a later sending had already replaced or withdrawn");
  note(file_.ambiguous, "withdrawals that were not applied, for want of an ID or a patient");
  note(file_.withheld, "reports that a feed has withdrawn, which stay out");
  file_ = {.first_key = next_key_};
}

// After a change to the report's IDs.
void Staging::follow_ids(ReportKey key) {
  database_.run(
      "UPDATE reports SET patient = id_key(patient_id), encounter = id_key(encounter_id) "
      "WHERE key = ?",
      {key});
  mark_report_stale(database_, Due::on_publishing, key);
}

void Staging::update(const Update& update) {
  const auto& [key, given, new_label, new_details] = update;
  mark_report_stale(database_, Due::on_publishing, key);
  if (new_details) {
    database_.run(R"(
      UPDATE reports SET patient_id = coalesce(nullif(?1, ''), patient_id),
        encounter_id = coalesce(nullif(?2, ''), encounter_id),
        modality = coalesce(nullif(?3, ''), modality),
        time = coalesce(?4, time), has_clock = iif(?4 IS NULL, has_clock, ?5)
      WHERE key = ?6)",
                  {given.patient_id, given.encounter_id, given.modality, moment_of(given.time),
                   has_clock(given.time), key});
    follow_ids(key);
  }
  if (!new_label) return;
  const EventId event =
      add_event(database_, {.report = key, .action = Action::import, .label = given.label});
  ++summary_.labels;
  // Annotators are waiting, and most reports have no reader or other version to consider.
  if (database_.run("UPDATE reports SET status = 'imported', label = ?, last_event = ? "
                    "WHERE key = ? AND status IN ('unlabelled', 'imported') AND next IS NULL",
                    {given.label, event, key}) == 0) {
    resettle(database_, key);
  }
}

// Returns how many reports the archive gains.
std::int64_t Staging::publish_withdrawals() {
  std::int64_t gain = 0;
  for (const auto& [key, withdrawn] : withdrawn_) {
    if (database_.run("UPDATE reports SET withdrawn = ?1 WHERE key = ?2 AND withdrawn <> ?1",
                      {withdrawn, key}) == 0) {
      continue;
    }
    gain += withdrawn ? -1 : 1;
    mark_report_stale(database_, Due::on_publishing, key);
    database_.run("DELETE FROM leases WHERE report = ?", {key});
  }
  return gain;
}

void Staging::publish() {
  const std::int64_t gain = publish_withdrawals();
  for (const Update& each : updates_) update(each);
  summary_.updated = updates_.size();
  summary_.back_to_review = database_.value<std::size_t>(
      "SELECT count(*) FROM reports WHERE status = 'outdated' AND next IS NULL "
      "AND +key > (SELECT published FROM state)");
  // Once for each version that a report has gained.
  while (
      database_.run("UPDATE validation SET report = r.key, wording = r.wording FROM reports AS r "
                    "WHERE r.key = (SELECT next FROM reports WHERE key = validation.report)") > 0) {
  }
  database_.run(
      "UPDATE state SET published = ?, size = size + ? + ?, reports_revision = reports_revision + "
      "?, "
      "labels_revision = labels_revision + ?",
      {next_key_ - 1, summary_.added, gain, summary_.unchanged < summary_.rows,
       summary_.labels + summary_.new_versions + withdrawn_.size() > 0});
}

}  // namespace clotscan::workspace
