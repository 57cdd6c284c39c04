// An upload, its preview and its import.
#include <array>

#include "corpora/output_file.h"
#include "corpora/parallel.h"
#include "corpora/report_layout.h"
#include "tools/server/api/routes.h"
#include "tools/server/http/listener.h"
#include "tools/workspace/access_log.h"
#include "tools/workspace/demo_mark.h"
#include "tools/workspace/import.h"

namespace clotscan::server {
namespace {

using workspace::FileKind;
using workspace::Role;

constexpr std::size_t preview_rows = 5;
constexpr std::size_t longest_cell = 200;  // Bytes.

struct ColumnField {
  const char* name;
  std::string ReportColumns::* choice;
  std::string Report::* member;
};

constexpr auto column_fields = std::to_array<ColumnField>({
    {"id", &ReportColumns::id, &Report::id},
    {"label", &ReportColumns::label, &Report::label},
    {"patient_id", &ReportColumns::patient_id, &Report::patient_id},
    {"encounter_id", &ReportColumns::encounter_id, &Report::encounter_id},
    {"time", &ReportColumns::time, &Report::time},
    {"modality", &ReportColumns::modality, &Report::modality},
});

template <typename Columns>
using Choices = std::initializer_list<std::pair<const char*, std::string Columns::*>>;

template <typename Columns>
void read_choices(const Fields& sent, Columns& columns, Choices<Columns> choices) {
  for (const auto& [field, member] : choices) {
    if (sent.has(field)) columns.*member = sent.text(field);
  }
}

void read_clinical_options(const Fields& body, workspace::ImportOptions& options) {
  if (body.has("kind")) options.kind = parse_name<FileKind>("kind", body.text("kind"));
  options.replace_codes = body.has("replace_codes") && body.boolean("replace_codes");
  if (body.has("encounter_columns")) {
    using Columns = EncounterColumns;
    read_choices(body.object("encounter_columns"), options.encounter_columns,
                 {{"id", &Columns::id},
                  {"patient_id", &Columns::patient_id},
                  {"admitted", &Columns::admitted},
                  {"discharged", &Columns::discharged},
                  {"setting", &Columns::setting},
                  {"ward", &Columns::ward},
                  {"age", &Columns::age},
                  {"born", &Columns::born},
                  {"sex", &Columns::sex}});
  }
  if (!body.has("diagnosis_columns")) return;
  const Fields sent = body.object("diagnosis_columns");
  DiagnosisColumns& columns = options.diagnosis_columns;
  read_choices(sent, columns,
               {{"encounter_id", &DiagnosisColumns::encounter_id},
                {"patient_id", &DiagnosisColumns::patient_id},
                {"version", &DiagnosisColumns::version}});
  if (sent.has("codes")) columns.codes = sent.texts("codes");
  if (sent.has("poa")) columns.poa = sent.texts("poa");
}

workspace::ImportOptions read_options(const Fields& body) {
  workspace::ImportOptions options{.threads = available_threads()};
  ReportOptions& reading = options.reading;
  if (body.has("encoding")) reading.encoding = body.text("encoding");
  if (body.has("sheet")) reading.sheet = body.text("sheet");
  if (body.has("time_zone")) reading.time_zone = body.text("time_zone");
  if (body.has("date_order")) options.date_order = parse_date_order(body.text("date_order"));
  read_clinical_options(body, options);
  if (!body.has("columns")) return options;
  const Fields columns = body.object("columns");
  if (columns.has("text")) reading.columns.text = columns.texts("text");
  for (const ColumnField& field : column_fields) {
    if (columns.has(field.name)) reading.columns.*field.choice = columns.text(field.name);
  }
  return options;
}

ReportColumns columns_in_use(const TableReader& table, const ReportColumns& chosen) {
  const ReportLayout layout(table, chosen, false);
  ReportColumns used;
  for (const auto& part : layout.text) used.text.push_back(table.columns()[part.column]);
  for (const ColumnField& field : column_fields) {
    const auto found = std::ranges::find(layout.fields, field.member, &ReportLayout::Field::member);
    used.*field.choice = found == layout.fields.end() ? "none" : table.columns()[found->column];
  }
  return used;
}

Json columns_json(const ReportColumns& columns) {
  return Json::object({{"id", columns.id},
                       {"text", Json::array(columns.text)},
                       {"label", columns.label},
                       {"patient_id", columns.patient_id},
                       {"encounter_id", columns.encounter_id},
                       {"time", columns.time},
                       {"modality", columns.modality}});
}

std::string shortened(std::string_view cell) {
  if (cell.size() <= longest_cell) return std::string(cell);
  std::size_t end = longest_cell;
  while ((cell[end] & 0xC0) == 0x80) --end;
  return std::string(cell.substr(0, end)) + "…";
}

// As much as can be read, so that the user can put right what cannot.
Response preview(const Transfer& upload, const workspace::ImportOptions& all) {
  const ReportOptions& options = all.reading;
  FileKind kind = all.kind.value_or(FileKind::reports);
  std::vector<std::string> names;
  std::vector<Json> rows;
  ReportColumns chosen = options.columns;
  std::optional<std::string> problem;
  try {
    TableOptions table_options{
        .encoding = options.encoding, .sheet = options.sheet, .time_zone = options.time_zone};
    add_report_names(options.columns, table_options);
    TableReader table(upload.path(), table_options);
    const auto show = [&](TableReader& shown) {
      names = shown.columns();
      rows.clear();
      while (rows.size() < preview_rows && shown.next()) {
        rows.push_back(Json::array(shown.row(), shortened));
      }
    };
    show(table);
    kind = kind_of(upload.path(), all);
    if (table.is_feed() && (kind == FileKind::measurements || (!all.kind && rows.empty()))) {
      table_options.needed = {"value"};
      TableReader results(upload.path(), table_options);
      show(results);
      kind = FileKind::measurements;
    }
    if (kind == FileKind::reports) chosen = columns_in_use(table, options.columns);
    check_clinical_columns(upload.path(), kind, all);
  } catch (const Error& error) {
    problem = upload.without_folder(error.what());
  }
  return json_response(Json::object({{"upload", upload.id()},
                                     {"kind", workspace::name(kind)},
                                     {"columns", Json::array(names)},
                                     {"rows", Json::array(rows)},
                                     {"chosen", columns_json(chosen)},
                                     {"problem", problem}}));
}

Response receive_upload(Call& call) {
  refuse_records_in_demo(*call.services.connections.lease());
  const auto upload = call.services.transfers.make(call.request.query("name"));
  OutputFile file(upload->path());
  call.request.read_body(largest_body, [&](std::string_view piece) { file.write(piece); });
  file.commit();
  write_log(call.workspace(), call.user(), "upload");
  call.services.transfers.keep(call.user(), upload);
  return preview(*upload, {});
}

Response preview_upload(Call& call) {
  const workspace::ImportOptions options = read_options(Fields(call.request));
  return preview(*call.services.transfers.find(call.user(), call.id), options);
}

Json tally_json(const workspace::Tally& tally) {
  return Json::object(
      {{"added", tally.added}, {"updated", tally.updated}, {"unchanged", tally.unchanged}});
}

Response import_upload(Call& call) {
  const workspace::ImportOptions options = read_options(Fields(call.request));
  const auto upload = call.services.transfers.find(call.user(), call.id);
  workspace::ImportSummary summary;
  try {
    summary = import_files(call.workspace(), call.user(), {upload->path()}, options);
  } catch (const InputError& error) {
    throw InputError("{}", upload->without_folder(error.what()));
  }
  call.services.transfers.keep(call.user(), nullptr);
  call.services.trainer.notice(summary.labels);
  const auto note = [&](const std::string& text) { return upload->without_folder(text); };
  return json_response(Json::object({{"added", summary.added},
                                     {"unchanged", summary.unchanged},
                                     {"updated", summary.updated},
                                     {"revised", summary.new_versions},
                                     {"withdrawn", summary.withdrawn},
                                     {"measurements_withdrawn", summary.measurements_withdrawn},
                                     {"labels", summary.labels},
                                     {"encounters", tally_json(summary.encounters)},
                                     {"code_lists", tally_json(summary.code_lists)},
                                     {"measurements", tally_json(summary.measurements)},
                                     {"drug_orders", tally_json(summary.drug_orders)},
                                     {"codes_removed", summary.codes_removed},
                                     {"notes", Json::array(summary.notes, note)}}));
}

}  // namespace

std::vector<Route> upload_routes() {
  return {{"POST", "/api/uploads", Role::admin, receive_upload},
          {"POST", "/api/uploads/{id}/preview", Role::admin, preview_upload},
          {"POST", "/api/uploads/{id}/import", Role::admin, import_upload}};
}

}  // namespace clotscan::server
