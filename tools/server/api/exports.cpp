// Tables to download.
#include <fstream>

#include "corpora/table/table_writer.h"
#include "tools/server/api/routes.h"
#include "tools/workspace/export.h"

namespace clotscan::server {
namespace {

using workspace::Role;

std::string query_or(const Call& call, const char* field, const char* otherwise) {
  const std::string value = call.request.query(field);
  return value.empty() ? otherwise : value;
}

Response download_export(Call& call) {
  const auto kind = parse_name<workspace::ExportKind>("kind", query_or(call, "kind", "classes"));
  if (kind == workspace::ExportKind::log) call.require(Role::admin);
  const std::string text = query_or(call, "text", "false");
  if (text != "true" && text != "false") throw UsageError("text must be true or false");
  return download_table(call, name(kind), [&](const std::string& path, TableFormat format) {
    export_table(call.workspace(), call.user(), path,
                 {.kind = kind,
                  .format = format,
                  .with_text = text == "true",
                  .cases = read_case_filter(call.request)});
  });
}

}  // namespace

Response download_table(Call& call, std::string_view title,
                        const std::function<void(const std::string& path, TableFormat)>& write) {
  const std::string format = query_or(call, "format", "csv");
  if (format != "csv" && format != "jsonl" && format != "parquet") {
    throw UsageError("format must be csv, jsonl or parquet");
  }
  const std::string file_name = fmt::format("clotscan-{}.{}", title, format);
  const auto file = call.services.transfers.make(file_name);
  write(file->path(), output_format(format, ""));
  // The open stream keeps the file after its name has gone.
  return {
      .status = Status::ok,
      .content_type = "application/octet-stream",
      .file = std::make_shared<std::ifstream>(file->path(), std::ios::binary),
      .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}\"", file_name)}}};
}

std::vector<Route> export_routes() {
  return {{"GET", "/api/export", Role::coder, download_export}};
}

}  // namespace clotscan::server
