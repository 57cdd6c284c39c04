// Weighs what a feed sends of a report against what it has sent before.
#pragma once

#include "corpora/feeds/sending.h"
#include "corpora/report.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

struct FeedChange {
  enum class Effect : std::uint8_t {
    none,
    outdated,   // Something later has come before it.
    ambiguous,  // A withdrawal that does not say which report it is for.
    same_text,  // Its details may still be new.
    new_text,
    withdrawal,
  };
  struct Sent {
    SentText part;
    std::int64_t digest = 0;
  };

  Effect effect = Effect::none;
  std::string patient;
  std::vector<ReportKey> known;  // The latest versions under its ID and patient: seldom several.
  std::int64_t digest = 0;       // Of the first of those.
  bool was_withdrawn = false;
  std::vector<Sent> news;
};

// Only reads. It leaves `report` a text only if that is new, so that nothing is classified twice.
FeedChange weigh(Database& database, Report& report, const ReportHistory& history);

// Out of sight until the import is published.
void record_sendings(Database& database, const std::string& id, const FeedChange& change);

// Whether a feed's last word on the report was to withdraw it, be it in the workspace or not.
bool is_withdrawn(Database& database, const std::string& id, std::string_view patient_id);

}  // namespace clotscan::workspace
