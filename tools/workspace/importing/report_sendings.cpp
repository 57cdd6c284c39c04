#include "tools/workspace/importing/report_sendings.h"

#include <algorithm>
#include <set>

#include "corpora/clinical/identifier.h"
#include "corpora/feeds/incomplete.h"
#include "models/evidence.h"
#include "tools/workspace/importing/stable_hash.h"

namespace clotscan::workspace {
namespace {

using Effect = FeedChange::Effect;
using Sent = FeedChange::Sent;

std::int64_t text_digest(std::string_view text) {
  return stable_hash(models::fold_white_space(text));
}

// Those of the whole report come without their texts.
std::vector<Sent> read_sendings(Database& database, const std::string& id,
                                std::string_view patient) {
  std::vector<Sent> all;
  Rows rows = database.query(
      "SELECT stage, issued, sent, digest, addendum IS NOT NULL, coalesce(addendum, '') "
      "FROM report_sendings WHERE id = ?1 AND (patient IN (?2, '') OR ?2 = '') ORDER BY key",
      {id, patient});
  for (Sent one; rows.next(one.part.sending.stage, one.part.sending.issued, one.part.sending.sent,
                           one.digest, one.part.is_addendum, one.part.text);) {
    all.push_back(one);
  }
  return all;
}

const Sent* standing_of(const std::vector<Sent>& sendings) {
  const Sent* standing = nullptr;
  for (const Sent& one : sendings) {
    if (one.part.is_addendum) continue;
    if (standing == nullptr || one.part.sending.replaces(standing->part.sending)) standing = &one;
  }
  return standing;
}

bool withdraws(const Sent* sent) {
  return sent != nullptr && sent->part.sending.stage == Stage::withdrawn;
}

bool is_same(const Sent& a, const Sent& b) {
  return a.digest == b.digest && a.part.sending == b.part.sending;
}

struct KnownVersion {
  ReportKey key{};
  std::int64_t digest = 0;
  bool is_latest = false;
  std::string patient;
};

class Weighing {
 public:
  Weighing(Database& database, Report& report) : database_(database), report_(report) {
    change_.patient = id_key(report.patient_id);
    std::set<std::string> patients;
    Rows rows = database.query(
        "SELECT key, digest, next IS NULL, patient FROM reports "
        "WHERE id = ?1 AND (+patient IN (?2, '') OR ?2 = '')",
        {report.id, change_.patient});
    for (KnownVersion one; rows.next(one.key, one.digest, one.is_latest, one.patient);) {
      versions_.push_back(one);
      if (!one.is_latest) continue;
      if (change_.known.empty()) change_.digest = one.digest;
      change_.known.push_back(one.key);
      if (!one.patient.empty()) patients.insert(one.patient);
    }
    is_ambiguous_ = patients.size() > 1;
    if (patients.size() == 1) change_.patient = *patients.begin();
    if (!is_ambiguous_) earlier_ = read_sendings(database, report.id, change_.patient);
    standing_ = standing_of(earlier_);
    change_.was_withdrawn = withdraws(standing_);
  }

  FeedChange weigh(const ReportHistory& incoming) {
    change_.effect = effect_of(incoming);
    if (change_.effect != Effect::new_text) report_.text.clear();
    return std::move(change_);
  }

 private:
  Effect effect_of(const ReportHistory& incoming) {
    if (is_ambiguous_ && incoming.stage() == Stage::withdrawn) return Effect::ambiguous;
    std::optional<ReportHistory> history;
    bool whole_stands = false;
    bool is_outdated = false;
    for (SentText& part : incoming.parts()) {
      const std::int64_t digest = text_digest(part.text);
      Sent sent{std::move(part), digest};
      const bool is_standing = standing_ != nullptr && is_same(sent, *standing_);
      bool is_taken = false;
      if (!was_seen(sent)) {
        if (!history) history = known_history();
        is_taken = history->take(sent.part);
      }
      if (!sent.part.is_addendum) {
        whole_stands = is_taken || is_standing;
        is_outdated = !whole_stands;
      }
      if (is_taken) change_.news.push_back(std::move(sent));
    }

    if (history) report_.text = history->text();
    if (history ? history->stage() == Stage::withdrawn : change_.was_withdrawn) {
      if (!change_.was_withdrawn) return Effect::withdrawal;
      is_outdated = incoming.stage() != Stage::withdrawn;
    } else if (!change_.news.empty() && is_new(report_.text)) {
      // An addendum has the time at which it was written.
      if (!whole_stands && !change_.known.empty()) report_.time.clear();
      return Effect::new_text;
    } else if (whole_stands && !change_.known.empty()) {
      return Effect::same_text;
    }
    return is_outdated ? Effect::outdated : Effect::none;
  }

  [[nodiscard]] bool was_seen(const Sent& sent) const {
    if (std::ranges::any_of(earlier_, [&](const Sent& one) { return is_same(one, sent); })) {
      return true;
    }
    // Tables have no stages or times, and only their texts show that they have moved on.
    const auto has_it = [&](const KnownVersion& one) { return one.digest == sent.digest; };
    const auto is_latest = [&](const KnownVersion& one) { return one.is_latest && has_it(one); };
    return standing_ == nullptr && sent.part.sending.stage <= Stage::final &&
           std::ranges::any_of(versions_, has_it) && std::ranges::none_of(versions_, is_latest);
  }

  [[nodiscard]] ReportHistory known_history() const {
    ReportHistory history;
    std::string text;
    if (change_.known.size() == 1) {
      text = database_.value<std::string>("SELECT text FROM texts WHERE report = ?",
                                          {change_.known[0]});
    }
    // What came in a table counts as final.
    if (standing_ != nullptr || (!text.empty() && !text.starts_with(incomplete_mark))) {
      history.take({standing_ != nullptr ? standing_->part.sending : Sending(), false, text});
    }
    for (const Sent& one : earlier_) {
      if (one.part.is_addendum) history.take(one.part);
    }
    return history;
  }

  bool is_new(const std::string& text) {
    const std::int64_t digest = text_digest(text);
    const bool is_known = std::ranges::any_of(
        versions_, [&](const KnownVersion& one) { return one.is_latest && one.digest == digest; });
    if (is_known) change_.digest = digest;
    return !is_known && (!text.empty() || change_.known.empty());
  }

  Database& database_;
  Report& report_;
  FeedChange change_;
  std::vector<KnownVersion> versions_;
  bool is_ambiguous_ = false;
  std::vector<Sent> earlier_;
  const Sent* standing_ = nullptr;
};

}  // namespace

FeedChange weigh(Database& database, Report& report, const ReportHistory& history) {
  return Weighing(database, report).weigh(history);
}

void record_sendings(Database& database, const std::string& id, const FeedChange& change) {
  for (const auto& [part, digest] : change.news) {
    database.run(
        "INSERT INTO report_sendings VALUES (NULL, (SELECT generation + 1 FROM state), "
        "?, ?, ?, ?, ?, ?, ?)",
        {id, change.patient, part.sending.stage, part.sending.issued, part.sending.sent, digest,
         part.is_addendum ? Value(part.text) : Value(std::nullopt)});
  }
}

bool is_withdrawn(Database& database, const std::string& id, std::string_view patient_id) {
  return withdraws(standing_of(read_sendings(database, id, id_key(patient_id))));
}

}  // namespace clotscan::workspace
