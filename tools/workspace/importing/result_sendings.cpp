#include "tools/workspace/importing/result_sendings.h"

#include <map>

namespace clotscan::workspace {
namespace {

std::string select_sendings(std::string_view tests) {
  return fmt::format(
      "SELECT test, patient, stage, issued, sent, digest, measurement, measurement_added "
      "FROM result_sendings WHERE order_id = ?1 AND {} AND (patient IN (?3, '') OR ?3 = '') "
      "ORDER BY +key",
      tests);
}

}  // namespace

std::optional<std::vector<ResultSending>> replaced_by(Database& database,
                                                      const ResultSending& incoming) {
  static const std::string of_test = select_sendings("test IN (?2, '')");
  static const std::string of_order = select_sendings("TRUE");
  const auto& [order, test, patient] = incoming.key;
  // A sending is recorded only if it replaces the one before, so the last stands.
  std::map<std::string, ResultSending> standing;
  Rows rows = database.query(test.empty() ? of_order : of_test, {order, test, patient});
  for (ResultSending one{.key = incoming.key};
       rows.next(one.key.test, one.key.patient, one.sending.stage, one.sending.issued,
                 one.sending.sent, one.digest, one.stored.key, one.stored.added);) {
    if (one.key.test == test && one.sending == incoming.sending && one.digest == incoming.digest) {
      return std::nullopt;
    }
    standing[one.key.test] = one;
  }
  std::vector<ResultSending> replaced;
  for (auto& [known_test, known] : standing) {
    if (incoming.sending.replaces(known.sending)) {
      if (!known_test.empty()) replaced.push_back(std::move(known));
    } else if (known_test.empty() || known_test == test) {
      return std::nullopt;
    }
  }
  return replaced;
}

bool is_shared(Database& database, const ResultSending& result) {
  return database.value<bool>(
      R"(
    SELECT 1 FROM result_sendings AS s INDEXED BY result_sendings_by_measurement
    WHERE measurement = ? AND measurement_added = ? AND (order_id, test) <> (?, ?) AND NOT EXISTS (
      SELECT 1 FROM result_sendings WHERE order_id = s.order_id AND test = s.test AND +key > s.key
        AND (patient IN (s.patient, '') OR s.patient = '')))",
      {result.stored.key, result.stored.added, result.key.order, result.key.test});
}

void record_sending(Database& database, const ResultSending& result) {
  const auto& [key, sending, digest, stored] = result;
  database.run(
      "INSERT INTO result_sendings VALUES (NULL, (SELECT generation + 1 FROM state), "
      "?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {key.order, key.test, key.patient, sending.stage, sending.issued, sending.sent, digest,
       stored.key, stored.added});
}

}  // namespace clotscan::workspace
