// Reads the orders of an ORU message as reports or as results.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/attachment.h"
#include "corpora/feeds/examination.h"
#include "corpora/feeds/feed_file.h"
#include "corpora/feeds/hl7_codes.h"
#include "corpora/feeds/hl7_message.h"
#include "corpora/feeds/report_text.h"
#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

// An order with a number and no more text than this is a list of values with a comment.
constexpr std::size_t longest_comment = 200;

// Of a DICOM study or series.
bool is_uid(std::string_view text) {
  return text.find_first_not_of("0123456789.") == text.npos && std::ranges::count(text, '.') > 3;
}

class OrderReader {
 public:
  OrderReader(const Hl7Message& message, FeedPass& pass)
      : message_(message), pass_(pass), sent_(time_in(message.header()[7], "MSH-7")) {}

  void read() {
    const auto lines = message_.lines();
    items_.reserve(std::min<std::size_t>(lines.size(), 1024));
    for (std::size_t at = 1; at < lines.size(); ++at) {
      const std::string_view line = lines[at];
      const std::string_view id = line.substr(0, 3);
      if (id == "OBX" || (id == "NTE" && (request_ || !items_.empty()))) {
        if (items_.empty() || needs_items_) items_.push_back(message_.segment(line));
      } else if (id == "PID" || id == "ORC" || id == "OBR") {
        // Some senders put the ORC after its OBR.
        const bool is_late = id == "ORC" && request_ && items_.empty() &&
                             !(at + 1 < lines.size() && lines[at + 1].starts_with("OBR"));
        // Observations before the first order are of the patient, such as a weight.
        if (!is_late) end_order(/*is_of_patient=*/!request_ && id != "PID");
        if (id == "PID") read_patient(message_.segment(line));
        if (id == "ORC") control_ = message_.segment(line);
        if (id == "OBR") read_request(message_.segment(line));
      } else if (id == "PV1") {
        patient_.encounter_id = message_.value(message_.segment(line)[19]);
      } else if (id == "SPM") {
        has_specimen_ = true;
      } else if (id == "DSC" && !message_.segment(line)[1].empty()) {
        throw InputError("it goes on in another message (DSC); have the sender join the parts");
      }
    }
    end_order();
    if (orders_ == 0) pass_.count("ORU messages without an order");
  }

 private:
  [[nodiscard]] std::optional<FeedTime> time_in(std::string_view field,
                                                std::string_view name) const {
    return FeedTime::parse(message_.component(field, 1), name);
  }

  [[nodiscard]] std::string name_in(std::string_view coded) const {
    for (const std::size_t number : {2, 5, 9}) {
      const std::string_view name = trim(message_.component(coded, number));
      if (!name.empty()) return message_.text(name);
    }
    return {};
  }

  // For what has no subcomponents, so that an "&" in it is text.
  [[nodiscard]] std::string whole_value(std::string_view field) const {
    return message_.text(trim(message_.component(field, 1)));
  }

  void read_patient(const Hl7Segment& pid) {
    patient_ = {};
    for (const std::string_view id : message_.repetitions(pid[3])) {
      const bool is_mrn = patient_.mrn.empty() && is_among(message_.component(id, 5), "MR MRN");
      if (is_mrn) patient_.mrn = message_.value(id);
      if (patient_.patient_id.empty()) patient_.patient_id = message_.value(id);
    }
    if (!patient_.mrn.empty()) patient_.patient_id = patient_.mrn;
    if (patient_.patient_id.empty()) patient_.patient_id = message_.value(pid[2]);
    patient_.account = message_.value(pid[18]);
  }

  // Their parts decide whether they are joined.
  [[nodiscard]] bool has_several_orders() const {
    const auto is_order = [](std::string_view line) { return line.starts_with("OBR"); };
    return orders_ > 0 || std::ranges::count_if(message_.lines(), is_order) > 1;
  }

  void read_request(const Hl7Segment& obr) {
    request_ = obr;
    // Whatever its parts say, such an order is a report, and has no results.
    const bool is_plain_report = is_among(obr[25], "F C") && !has_several_orders() &&
                                 Examination{.sections = {obr[24]}}.is_in_imaging_section();
    needs_items_ = !is_plain_report || (pass_.needs_texts && pass_.part == FeedPart::reports);
  }

  void end_order(bool is_of_patient = false) {
    if (!request_ && items_.empty()) return;
    ++orders_;
    const Hl7Segment obr = request_.value_or(Hl7Segment());
    FeedRecord order = describe(obr);
    const Examination examination = examine(obr, order.name);
    const bool is_imaging = !is_of_patient && examination.is_imaging();
    if (pass_.part == FeedPart::reports && is_imaging) {
      order.modality = examination.modality();
      add_report(obr, std::move(order));
    } else if (pass_.part == FeedPart::reports) {
      pass_.count("orders of a laboratory or the like, which are no imaging reports");
    } else if (pass_.part == FeedPart::results &&
               (!is_imaging || (items_.empty() && !examination.names_imaging()))) {
      // A bare cancellation may not say which kind of order it is for.
      add_results(obr, std::move(order));
    }
    request_.reset();
    control_ = {};
    items_.clear();
    has_specimen_ = false;
    needs_items_ = true;
  }

  FeedRecord describe(const Hl7Segment& obr) {
    FeedRecord order = patient_;
    order.accession = message_.value(obr[18]);
    order.placer_order = message_.value(obr[2].empty() ? control_[2] : obr[2]);
    for (const std::string_view field : {obr[3], control_[3], obr[2], control_[2], obr[18]}) {
      if (order.id.empty()) order.id = whole_value(field);
    }
    order.name = name_in(obr[4]);
    if (order.name.empty()) order.name = message_.value(obr[4]);
    order.time = pass_.clock.local(time_in(obr[7], "OBR-7"));
    if (order.time.empty()) order.time = pass_.clock.local(time_in(obr[8], "OBR-8"));
    const auto issued = time_in(obr[22], "OBR-22");
    order.recorded = pass_.clock.local(issued);
    const bool is_cancelled = is_among(control_[1], "CA OC CR") || control_[5] == "CA";
    order.sending = {
        is_cancelled ? Stage::withdrawn : written_stage(obr[25]).value_or(Stage::final),
        sortable(issued, sent_ ? sent_->offset : std::nullopt), sortable(sent_)};
    return order;
  }

  [[nodiscard]] Examination examine(const Hl7Segment& obr, std::string_view name) const {
    Examination examination{.sections = {trim(message_.component(obr[24], 1))},
                            .name = name,
                            .has_specimen = has_specimen_,
                            .is_bare = items_.empty()};
    if (examination.is_in_imaging_section()) return examination;
    bool has_values = false;
    std::size_t prose = 0;
    for (const Hl7Segment& item : items_) {
      if (item.id() != "OBX") continue;
      const bool is_value = is_among(item[2], "NM SN") || parse_number<double>(trim(item[5]));
      has_values = has_values || is_value;
      if (!is_value && is_text_type(item[2])) prose += item[5].size();
      examination.add_result(item[3], item[5]);
      if (is_among(part_code(item), "IMP GDT 18748-4 19005-8"))
        examination.has_imaging_parts = true;
    }
    const bool names_specimen = !items_.empty() && !message_.component(obr[15], 1).empty();
    examination.is_mostly_values = (has_values || names_specimen) && prose <= longest_comment;
    return examination;
  }

  // "71275&IMP" is the impression of procedure 71275.
  [[nodiscard]] std::string_view part_code(const Hl7Segment& obx) const {
    const std::string_view code = message_.component(obx[3], 1);
    const std::string_view suffix = message_.subcomponent(code, 2);
    return suffix.empty() ? code : suffix;
  }

  [[nodiscard]] std::string value_of(const Hl7Segment& obx) const {
    if (is_text_type(obx[2])) return message_.text(obx[5]);
    std::string all;
    for (const std::string_view one : message_.repetitions(obx[5])) {
      if (!all.empty()) all += "; ";
      if (obx[2] == "SN") {
        if (message_.component(one, 1) != "=") all += message_.value(one);
        for (const std::size_t number : {2, 3, 4}) all += message_.value(one, number);
      } else {
        const std::string name = is_coded_type(obx[2]) ? name_in(one) : "";
        all += name.empty() ? whole_value(one) : name;
      }
    }
    return all;
  }

  [[nodiscard]] std::optional<std::string> embedded_text(const Hl7Segment& obx) const {
    const auto part = [&](std::size_t number) { return message_.component(obx[5], number); };
    const std::string kind = lowered(std::string(part(3).empty() ? part(2) : part(3)));
    const bool is_html = has_word(kind, "html");
    if (obx[2] != "ED" || !(is_html || is_among(kind, "text plain txt text/plain"))) return {};
    const std::string encoding = lowered(std::string(part(4)));
    // Plain text may hold delimiters that were not escaped.
    const std::string data =
        part(5).empty() ? "" : message_.text(obx[5].substr(part(5).data() - obx[5].data()));
    const auto bytes = encoding == "base64" ? from_base64(data)
                       : encoding == "hex"  ? from_hex(data)
                                            : std::optional(data);
    return bytes ? attachment_text(*bytes, is_html ? "text/html" : "text/plain", "") : std::nullopt;
  }

  // A separator that the sender did not escape cuts a sentence, and pushes the status to the right.
  static std::size_t shift_of(const Hl7Segment& obx) {
    if (!is_text_type(obx[2]) || obx[6].empty()) return 0;
    for (std::size_t field = 11; field < Hl7Segment::kept_fields; ++field) {
      if (coded_stage(obx[field])) return field - 11;
    }
    return 0;
  }

  // A unit, or the rest of a cut text. On new lines, so that a "no" reaches no further than it did.
  void add_later_fields(const Hl7Segment& obx, std::string& lines) const {
    std::size_t cuts = shift_of(obx);
    if (cuts == 0 && is_text_type(obx[2]) && !result_stage(obx[11])) {
      while (6 + cuts < Hl7Segment::kept_fields && !obx[6 + cuts].empty()) ++cuts;
    }
    for (std::size_t field = 6; field <= 5 + std::max<std::size_t>(cuts, 1); ++field) {
      if (!obx[field].empty()) lines.append(cuts > 0 ? "\n" : " ") += message_.text(obx[field]);
    }
  }

  // Returns the part's heading.
  std::string_view add_part(const Hl7Segment& obx, std::string_view order_name, ReportText& text) {
    const bool is_new = std::exchange(part_, obx[3]) != obx[3] || text.is_blank();
    if (is_new) {
      part_name_ = name_in(obx[3]);
      if (part_name_ == order_name) part_name_.clear();
      part_heading_ = section_heading(part_code(obx), part_name_);
      in_document_file_ = false;
    }
    const std::string_view heading = part_heading_.value_or("");
    const bool is_attached = is_attachment_type(obx[2]);
    std::optional<std::string> lines = is_attached ? embedded_text(obx) : value_of(obx);
    in_document_file_ = in_document_file_ || (lines && is_document_file(*lines));
    if (!lines || in_document_file_) {
      text.add_unread();
      return heading;
    }
    if (is_uid(*lines) || (is_attached && text.has(*lines))) return heading;
    add_later_fields(obx, *lines);
    // "No" and "12 mm" mean nothing without what they answer.
    const bool is_answer = !part_heading_ && !part_name_.empty() && !trim(*lines).empty() &&
                           (is_text_type(obx[2]) ? is_new && has_several_parts() : !is_attached);
    const bool is_prose = is_attached || part_heading_ || is_among(obx[2], "TX FT") ||
                          (is_text_type(obx[2]) && !is_answer);
    text.add(heading, is_answer ? part_name_ + ": " + *lines : *lines, is_prose);
    return heading;
  }

  [[nodiscard]] bool has_several_parts() const {
    return std::ranges::any_of(
        items_, [&](const Hl7Segment& item) { return item.id() == "OBX" && item[3] != part_; });
  }

  void add_report(const Hl7Segment& obr, FeedRecord report) {
    std::array<std::size_t, stage_names.size()> stages{};
    std::size_t parts = 0;
    const auto stage_in = [](const Hl7Segment& obx) {
      return result_stage(obx[11 + shift_of(obx)]);
    };
    for (const Hl7Segment& item : items_) {
      if (item.id() != "OBX") continue;
      ++parts;
      ++stages[static_cast<std::size_t>(stage_in(item).value_or(Stage::final))];
      if (report.time.empty() && shift_of(item) == 0) {
        report.time = pass_.clock.local(time_in(item[14], "OBX-14"));
      }
    }
    const auto count = [&](Stage stage) { return stages[static_cast<std::size_t>(stage)]; };
    const bool is_deleted = parts > 0 && count(Stage::withdrawn) == parts;

    ReportText text;
    std::string_view heading;
    for (const Hl7Segment& item : items_) {
      if (item.id() == "NTE") {
        text.add(heading, message_.text(item[3]), parts == 0);
      } else if (is_deleted || stage_in(item) != Stage::withdrawn) {
        heading = add_part(item, report.name, text);
      }
    }
    text.finish(report);

    Stage& stage = report.sending.stage;
    // A cancelled order takes its report with it, whatever the message repeats.
    if (stage == Stage::withdrawn) report.is_addendum = false;
    // By the standard "A" is "some results", and many systems use it for "addendum".
    if (obr[25] == "A" && has_word(report.text, "addendum addended amended amendment")) {
      stage = std::max(stage, Stage::corrected);
    }
    if (stage == Stage::final && count(Stage::corrected) + count(Stage::withdrawn) > 0) {
      stage = Stage::corrected;
    } else if (stage == Stage::final && obr[25].empty() && count(Stage::preliminary) > 0) {
      stage = Stage::preliminary;
    }
    if (is_deleted) stage = Stage::withdrawn;
    if (stage == Stage::withdrawn && !report.is_addendum) report.text.clear();
    if (stage == Stage::preliminary && report.text.empty()) {
      return pass_.count("orders that have no result yet");
    }
    keep(std::move(report));
  }

  // Examinations that were read together share a number, and must not replace each other.
  void keep(FeedRecord report) {
    if (!report.id.empty() && report.sending.stage != Stage::withdrawn) {
      const auto [place, is_new] =
          places_.try_emplace({report.id, report.patient_id}, pass_.records.size());
      if (!is_new) {
        FeedRecord& first = pass_.records[place->second];
        if (first.text.empty() || !first.text.ends_with(report.text)) {
          first.text.append(first.text.empty() ? "" : "\n\n") += report.text;
        }
        first.is_addendum = first.is_addendum && report.is_addendum;
        first.sending.stage = std::max(first.sending.stage, report.sending.stage);
        return;
      }
    }
    pass_.records.push_back(std::move(report));
  }

  void add_results(const Hl7Segment& obr, FeedRecord order) {
    if (order.sending.stage == Stage::withdrawn && !order.id.empty()) {
      return pass_.records.push_back(std::move(order));
    }
    std::map<std::string, int> uses;
    for (const Hl7Segment& obx : items_) {
      if (obx.id() != "OBX" || is_attachment_type(obx[2])) continue;
      FeedRecord result = order;
      Stage& stage = result.sending.stage;
      if (stage != Stage::withdrawn) stage = result_stage(obx[11]).value_or(stage);
      result.value = value_of(obx);
      if (trim(result.value).empty() && stage != Stage::withdrawn) continue;
      for (const std::size_t code : {4, 1}) {
        if (is_among(message_.component(obx[3], code + 2), "LN LOINC")) {
          result.loinc = message_.value(obx[3], code);
        }
      }
      result.name = name_in(obx[3]);
      if (result.name.empty()) result.name = message_.value(obx[3]);
      // A monitor sends all of a stay's readings under one order.
      const std::string_view time = obx[14].empty() ? obr[7] : obx[14];
      result.test = fmt::format("{}^{}^{}", message_.component(obx[3], 1), obx[4], time);
      if (const int use = ++uses[result.test]; use > 1) result.test += fmt::format("^{}", use);
      if (!obx[14].empty()) result.time = pass_.clock.local(time_in(obx[14], "OBX-14"));
      if (result.recorded.empty()) result.recorded = pass_.clock.local(time_in(obx[19], "OBX-19"));
      result.unit = message_.value(obx[6]);
      result.range = message_.text(obx[7]);
      result.flag = message_.value(obx[8]);
      pass_.records.push_back(std::move(result));
    }
  }

  const Hl7Message& message_;
  FeedPass& pass_;
  std::optional<FeedTime> sent_;
  FeedRecord patient_;
  std::size_t orders_ = 0;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;  // In the pass's records.

  // The order at hand.
  Hl7Segment control_;
  std::optional<Hl7Segment> request_;
  std::vector<Hl7Segment> items_;  // OBX and NTE.
  bool has_specimen_ = false;
  bool needs_items_ = true;

  // The run of OBX with one OBX-3 that is at hand.
  std::string_view part_;
  std::string part_name_;
  std::optional<std::string_view> part_heading_;
  bool in_document_file_ = false;
};

}  // namespace

void read_orders(const Hl7Message& message, FeedPass& pass) {
  const std::string type = message.value(message.header()[9]);
  if (type != "ORU") return pass.count_other("messages", type);
  OrderReader(message, pass).read();
}

}  // namespace clotscan
