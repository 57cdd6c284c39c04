// Reports and their classifications, as the other files of the workspace read and write them.
#pragma once

#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

// To be followed by a WHERE on `r`, and read with next_report_row. `source` is a view of reports.
// `more` is further columns, each after a comma, for the caller to read next.
std::string select_reports_from(std::string_view source, std::string_view more = {});
// Fills `key`, `report`, `version`, `standing` and `classification`.
bool next_report_row(Rows& rows, StoredReport& stored);

// Replaces `batch` with the first few of `keys`: at least one, and no more than `most` or 4 MiB.
void read_batch(Database& database, std::span<const ReportKey> keys, std::size_t most,
                std::vector<Report>& batch);

// Neither of these writes to the log. NotFoundError if there is no such report.
StoredReport read_report(Database& database, Actor viewer, ReportKey key);
ReportSummary read_summary(Database& database, Actor viewer, ReportKey key);

// Why the report would be in front of this user, if it were handed out.
Purpose purpose_for(Database& database, UserId user, ReportKey key);
// The current reports for which purpose_for is a blind reading.
std::vector<ReportKey> blind_reports(Database& database, UserId user);

// `findings` is encode_findings of the prediction's, made before the transaction began.
void add_classification(Database& database, std::int64_t run, ReportKey key,
                        const models::Prediction& prediction, std::string_view findings);

}  // namespace clotscan::workspace
