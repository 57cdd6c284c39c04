// The episodes and the admissions behind the overview's figures: as pages, and as tables.
#pragma once

#include "corpora/table/row_batch.h"
#include "tools/surveillance/selection.h"
#include "tools/workspace/patients.h"

namespace clotscan::workspace {

// What an admission's codes must be.
enum class StayCodes : std::uint8_t { vte, some, none };

std::string_view name(StayCodes codes);
constexpr StayCodes last(StayCodes) { return StayCodes::none; }

// A row must meet every part that is set. An admission has a class and an origin by its codes.
struct ListFilter {
  surveillance::Selection selection;
  // Of episodes:
  std::optional<bool> counts;
  std::vector<surveillance::Coding> codings;  // Any of these.
  bool needs_review = false;
  // Of admissions:
  std::optional<StayCodes> codes;
};

struct ListFilterText {
  surveillance::SelectionText selection;
  std::string counts;  // true or false.
  std::string coding;  // The name of one, or "captured" for all that have a VTE code.
  std::string codes;
  bool needs_review = false;
};

// A UsageError names the part that is wrong.
ListFilter parse_list_filter(const ListFilterText& text);

struct EpisodeRow {
  std::optional<PatientNumber> patient;
  std::string patient_id;
  std::optional<Time> onset;
  Label label = Label::no_vte;
  nlp::Side side = nlp::Side::none;
  surveillance::Origin origin = surveillance::Origin::unplaced;
  bool chronic = false;
  bool superficial = false;
  bool counts = false;
  bool needs_review = false;
  surveillance::Coding coding = surveillance::Coding::no_code_data;
  std::string stay_id;  // The admission that it is put down to,
  std::string ward;     // and that one's ward.
  ReportKey report{};   // The first.
  std::string report_id;
  std::size_t reports = 0;
};

struct StayRow {
  PatientNumber patient{};
  std::string patient_id;
  std::string encounter_id;
  std::optional<Time> admitted;
  std::optional<Time> discharged;
  std::string ward;
  bool has_codes = false;
  std::optional<Label> code_label;
  std::optional<surveillance::Origin> code_origin;
  std::size_t episodes = 0;  // Those that count, and were found in it or are put down to it.
};

template <typename Row>
struct Listing : Page<Row> {
  std::size_t pending = 0;  // Changes that the list does not reflect yet. See derive().
};

// The newest first. Both log whose rows were listed.
Listing<EpisodeRow> list_episodes(Workspace& workspace, Actor viewer, const ListFilter& filter,
                                  Paging paging);
Listing<StayRow> list_stays(Workspace& workspace, Actor viewer, const ListFilter& filter,
                            Paging paging);

// docs/surveillance.md lists the columns.
enum class SurveillanceTable : std::uint8_t { episodes, patients, stays, rates, classes, wards };

std::string_view name(SurveillanceTable table);
constexpr SurveillanceTable last(SurveillanceTable) { return SurveillanceTable::wards; }

struct SurveillanceExport {
  SurveillanceTable table = SurveillanceTable::episodes;
  TableFormat format = TableFormat::csv;
  ListFilter filter;  // The tables of rates take its selection alone.
};

// As export_table(), with the oldest rows first.
std::size_t export_surveillance(Workspace& workspace, Actor actor, const std::string& path,
                                const SurveillanceExport& options);

}  // namespace clotscan::workspace
