// Reads FHIR R4 DiagnosticReports and Observations: alone, in a Bundle, or one to a line.
#include <algorithm>
#include <deque>
#include <iterator>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/attachment.h"
#include "corpora/feeds/examination.h"
#include "corpora/feeds/feed_file.h"
#include "corpora/feeds/fhir_node.h"
#include "corpora/feeds/fhir_values.h"
#include "corpora/feeds/report_text.h"
#include "corpora/table/json_objects.h"

namespace clotscan {
namespace {

constexpr std::string_view loinc = "http://loinc.org";

// "Patient/1" of "https://example.org/Patient/1/_history/2". Other forms stay as they are.
std::string_view relative(std::string_view reference) {
  if (reference.find('?') != reference.npos) return reference;
  reference = reference.substr(0, reference.find("/_history"));
  const std::size_t last = reference.rfind('/');
  if (last == reference.npos || last == 0) return reference;
  return reference.substr(reference.rfind('/', last - 1) + 1);
}

// "1" of "Patient/1", "urn:uuid:1" and "Patient?identifier=system|1".
std::string_view id_in(std::string_view reference) {
  reference = relative(reference);
  return reference.substr(reference.find_last_of("/:|=") + 1);
}

std::string_view identifier_of(FhirNode owner, std::string_view type) {
  for (const FhirNode& identifier : owner["identifier"].items()) {
    if (type.empty() || identifier["type"].code() == type) return identifier["value"].text();
  }
  return {};
}

Stage stage_of(std::string_view status) {
  if (is_among(status, "cancelled entered-in-error")) return Stage::withdrawn;
  if (is_among(status, "amended corrected appended")) return Stage::corrected;
  return is_among(status, "registered partial preliminary") ? Stage::preliminary : Stage::final;
}

void add_finding(FhirNode observation, ReportText& text) {
  if (stage_of(observation["status"].text()) == Stage::withdrawn) return;
  for (const FhirNode& part : with_components(observation)) {
    std::string value = value_of(part);
    if (value.empty()) value = part["interpretation"].first().words();
    if (value.empty()) continue;
    const std::string_view name = part["code"].words();
    const auto heading = section_heading(part["code"].code(), name);
    text.add(heading.value_or(""), heading || name.empty()
                                       ? value
                                       : fmt::format("{}: {} {}", name, value, unit_of(part)));
  }
  for (const FhirNode& note : observation["note"].items()) text.add("", note["text"].text());
}

// Forms are one report in several formats, so those after the first add only what is new.
void add_forms(FhirNode report, ReportText& text) {
  std::string_view read_type;
  for (const FhirNode& form : report["presentedForm"].items()) {
    std::string_view type = form["contentType"].text();
    if (type.empty()) type = "text/plain";
    if (!read_type.empty() && type != read_type) continue;
    const auto bytes = from_base64(form["data"].text());
    if (!bytes) throw InputError("presentedForm.data is not Base64; have the sender correct it");
    const auto lines = attachment_text(*bytes, type, "");
    if (!lines) text.add_unread();
    if (!lines || text.has(*lines)) continue;
    text.add("", *lines);
    read_type = type;
  }
}

// The resources of one top-level object, which may name each other.
class ResourceReader {
 public:
  explicit ResourceReader(FeedPass& pass) : pass_(pass) {}

  void read(FhirNode top) {
    gather(top, {}, {});
    for (const Entry& entry : entries_) {
      if (entry.type() == "DiagnosticReport") read_report(entry);
    }
    for (const Entry& entry : entries_) {
      if (entry.type() == "Observation") {
        read_observation(entry);
      } else if (entry.type() != "DiagnosticReport") {
        pass_.count_other("resources", entry.type());
      }
    }
  }

 private:
  struct Entry {
    FhirNode resource;
    std::string id;
    std::string_view sent;
    const Entry* container = nullptr;
    std::unordered_map<std::string_view, Entry*> contained;  // By their own IDs.
    const Entry* report = nullptr;                           // That lists it as a result,
    bool is_finding = false;  // and whether that is an imaging report.

    [[nodiscard]] std::string_view type() const { return resource["resourceType"].text(); }
  };

  void gather(FhirNode resource, std::string_view url, std::string_view sent) {
    if (resource["meta"]["lastUpdated"]) sent = resource["meta"]["lastUpdated"].text();
    if (resource["resourceType"].text() != "Bundle") return add_entry(resource, url, sent);
    if (resource["timestamp"]) sent = resource["timestamp"].text();
    for (const FhirNode& entry : resource["entry"].items()) {
      const FhirNode modified = entry["response"]["lastModified"];
      if (entry["request"]["method"].text() == "DELETE") {
        add_deletion(relative(entry["request"]["url"].text()), modified ? modified.text() : sent);
      } else if (entry["resource"]) {
        gather(entry["resource"], entry["fullUrl"].text(), modified ? modified.text() : sent);
      }
    }
  }

  void add_entry(FhirNode resource, std::string_view url, std::string_view sent) {
    Entry& entry = entries_.emplace_back(resource, resource["id"].written(), sent);
    if (entry.id.empty()) entry.id = identifier_of(resource, "");
    if (entry.id.empty()) entry.id = id_in(url);
    if (!url.empty()) by_reference_[std::string(relative(url))] = &entry;
    by_reference_[std::string(entry.type()) + '/' + entry.id] = &entry;
    for (const FhirNode& inner : resource["contained"].items()) {
      const std::string_view id = inner["id"].text();
      entry.contained[id] = &entries_.emplace_back(
          inner, entry.id.empty() ? "" : fmt::format("{}#{}", entry.id, id), sent, &entry);
    }
  }

  void add_deletion(std::string_view reference, std::string_view sent) {
    const std::string_view type = reference.substr(0, reference.find('/'));
    if (!is_among(type, "DiagnosticReport Observation"))
      return pass_.count("deletions that were not applied");
    if (pass_.part != (type == "Observation" ? FeedPart::results : FeedPart::reports)) return;
    const std::string time = sortable(FeedTime::parse(sent, "the time of a deletion"));
    pass_.records.push_back(
        {.id = std::string(id_in(reference)), .sending = {Stage::withdrawn, time, time}});
  }

  [[nodiscard]] Entry* resolve(const Entry& from, FhirNode link) const {
    const std::string_view reference = link["reference"].text();
    if (reference.starts_with('#')) {
      const auto& inner = (from.container != nullptr ? *from.container : from).contained;
      const auto found = inner.find(reference.substr(1));
      return found == inner.end() ? nullptr : found->second;
    }
    if (reference.empty()) return nullptr;
    const auto found = by_reference_.find(std::string(relative(reference)));
    return found == by_reference_.end() ? nullptr : found->second;
  }

  [[nodiscard]] std::string id_of(const Entry& from, FhirNode link) const {
    const Entry* target = resolve(from, link);
    if (target != nullptr && target->container == nullptr) return target->id;
    // The ID of a contained resource means nothing outside its container.
    if (target != nullptr) return std::string(identifier_of(target->resource, ""));
    const std::string_view reference = link["reference"].text();
    const bool is_usable = !reference.empty() && !reference.starts_with('#');
    return std::string(is_usable ? id_in(reference) : identifier_of(link, ""));
  }

  // Fills in what is still empty.
  void describe(const Entry& entry, FeedRecord& record) {
    const FhirNode resource = entry.resource;
    const auto fill = [](std::string& field, std::string_view value) {
      if (field.empty()) field = value;
    };
    const auto time_in = [](FhirNode node, std::string_view key) {
      return FeedTime::parse(node[key].text(), key);
    };
    fill(record.patient_id, id_of(entry, resource["subject"]));
    fill(record.mrn, identifier_of(resource["subject"], ""));
    if (const Entry* patient = resolve(entry, resource["subject"])) {
      fill(record.mrn, identifier_of(patient->resource, "MR"));
    }
    fill(record.encounter_id, id_of(entry, resource["encounter"]));
    fill(record.encounter_id, id_of(entry, resource["context"]));
    fill(record.time, pass_.clock.local(time_in(resource, "effectiveDateTime")));
    fill(record.time, pass_.clock.local(time_in(resource, "effectiveInstant")));
    fill(record.time, pass_.clock.local(time_in(resource["effectivePeriod"], "start")));
    const auto issued = time_in(resource, "issued");
    fill(record.recorded, pass_.clock.local(issued));
    // A server may change a resource and leave `issued` as it was.
    const auto updated = time_in(resource["meta"], "lastUpdated");
    fill(record.sending.issued, sortable(updated ? updated : issued));
    fill(record.sending.sent, sortable(FeedTime::parse(entry.sent, "the Bundle's time")));
  }

  [[nodiscard]] Examination examine(const Entry& entry) const {
    const FhirNode report = entry.resource;
    const std::vector<FhirNode> results = report["result"].items();
    const bool has_no_text = !report["conclusion"] && !report["presentedForm"] &&
                             stage_of(report["status"].text()) != Stage::withdrawn;
    const auto is_number = [&](const FhirNode& link) {
      const Entry* result = resolve(entry, link);
      return result == nullptr ? has_no_text : static_cast<bool>(result->resource["valueQuantity"]);
    };
    Examination examination{
        .sections = report["category"].codes(),
        .name = report["code"].words(),
        .has_specimen = static_cast<bool>(report["specimen"]),
        .has_imaging_parts = report["imagingStudy"] || report["code"].code(loinc) == "18748-4",
        .is_mostly_values = std::ranges::any_of(results, is_number)};
    for (const FhirNode& category : report["category"].items()) {
      examination.sections.push_back(category.words());
    }
    if (examination.is_in_imaging_section()) return examination;
    examination.add_result("", report["conclusion"].text());
    for (const FhirNode& link : results) {
      const Entry* result = resolve(entry, link);
      examination.add_result(
          result != nullptr ? result->resource["code"].words() : link["display"].text(),
          result != nullptr ? value_of(result->resource) : "");
    }
    return examination;
  }

  // Those that a report lists, each followed by its members if it is a group.
  [[nodiscard]] std::vector<FhirNode> result_links(const Entry& entry) const {
    std::vector<FhirNode> links;
    std::unordered_set<const Entry*> groups;
    for (const FhirNode& link : entry.resource["result"].items()) {
      links.push_back(link);
      const Entry* group = resolve(entry, link);
      if (group == nullptr || !groups.insert(group).second) continue;
      std::ranges::copy(group->resource["hasMember"].items(), std::back_inserter(links));
    }
    return links;
  }

  void read_report(const Entry& entry) {
    const Examination examination = examine(entry);
    const bool is_imaging = examination.is_imaging();
    FeedRecord report{.id = entry.id, .sending = {stage_of(entry.resource["status"].text())}};
    const bool is_withdrawn = report.sending.stage == Stage::withdrawn;
    describe(entry, report);
    for (const FhirNode& link : result_links(entry)) {
      if (Entry* result = resolve(entry, link)) {
        result->report = &entry;
        result->is_finding = is_imaging;
      } else if (is_withdrawn && pass_.part == FeedPart::results) {
        pass_.records.emplace_back(report).id = id_of(entry, link);
      }
    }
    if (pass_.part != FeedPart::reports) return;
    if (!is_imaging)
      return pass_.count("orders of a laboratory or the like, which are no imaging reports");
    report.name = examination.name;
    report.modality = examination.modality();
    report.accession = identifier_of(entry.resource, "ACSN");
    if (report.accession.empty()) report.accession = identifier_of(entry.resource, "");
    report.placer_order = identifier_of(entry.resource, "PLAC");
    const bool needs_text =
        pass_.needs_texts || report.sending.stage == Stage::preliminary || entry.resource["result"];
    if (!is_withdrawn && needs_text) read_text(entry, report);
    if (report.sending.stage == Stage::preliminary && report.text.empty() && report.links.empty()) {
      return pass_.count("orders that have no result yet");
    }
    pass_.records.push_back(std::move(report));
  }

  void read_text(const Entry& entry, FeedRecord& report) const {
    const FhirNode resource = entry.resource;
    ReportText text;
    add_forms(resource, text);
    const bool has_form = !text.is_blank();
    for (const FhirNode& link : has_form ? std::vector<FhirNode>() : result_links(entry)) {
      const Entry* result = resolve(entry, link);
      if (result != nullptr) add_finding(result->resource, text);
      if (result == nullptr) report.links.push_back(id_of(entry, link));
    }
    const std::string_view conclusion = trim(resource["conclusion"].text());
    // A narrative is often made from the other fields, and then says nothing of the findings.
    const bool is_all = text.is_blank() && conclusion.empty() && !text.has_unread();
    const bool adds = !has_form && resource["text"]["status"].text() == "additional";
    const std::string narrative = is_all || adds ? html_text(resource["text"]["div"].text()) : "";
    const bool narrates = !narrative.empty() && !narrative.starts_with("Generated Narrative");
    if (narrates) text.add("", narrative);
    if (!conclusion.empty() && !text.has(conclusion)) text.add(impression_heading, conclusion);
    for (const FhirNode& code : resource["conclusionCode"].items()) {
      if (!has_form && conclusion.empty()) text.add(impression_heading, code.words(), false);
    }
    report.needs_links = conclusion.empty() && !narrates;
    text.finish(report);
  }

  void read_observation(const Entry& entry) {
    const FhirNode resource = entry.resource;
    if (pass_.part == FeedPart::reports) {
      if (entry.report == nullptr) pass_.count("Observations, which are no reports");
      return;
    }
    FeedRecord result{.id = entry.id, .sending = {stage_of(resource["status"].text())}};
    describe(entry, result);
    if (pass_.part == FeedPart::findings) {
      ReportText text;
      add_finding(resource, text);
      text.finish(result);
      return pass_.records.push_back(std::move(result));
    }
    if (entry.is_finding || std::ranges::count(resource["category"].codes(), "imaging") > 0) return;
    if (entry.report != nullptr) {
      if (stage_of(entry.report->resource["status"].text()) == Stage::withdrawn) {
        result.sending = {Stage::withdrawn};
      }
      describe(*entry.report, result);
    }
    if (result.sending.stage == Stage::withdrawn) return pass_.records.push_back(std::move(result));
    for (const FhirNode& part : with_components(resource)) {
      result.value = value_of(part);
      if (result.value.empty()) continue;
      const FhirNode code = part["code"];
      result.loinc = code.code(loinc);
      result.name = code.words().empty() ? code.code() : code.words();
      // An amended Observation may have another code or time, and is still the same one.
      result.test = part["resourceType"]   ? "value"
                    : result.loinc.empty() ? result.name
                                           : result.loinc;
      if (result.id.empty()) result.test = fmt::format("{}^{}", result.name, result.time);
      result.unit = unit_of(part);
      result.range = range_of(part);
      result.flag = part["interpretation"].code();
      pass_.records.push_back(result);
    }
  }

  FeedPass& pass_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string, Entry*> by_reference_;
};

class FhirFile final : public FeedFile {
 public:
  explicit FhirFile(TextStream& text) : objects_(text) {}

  bool read(FeedPass& pass) override {
    objects_.consume();
    const std::string_view object = objects_.next();
    if (object.empty()) return false;
    simdjson::dom::element top;
    if (parser_.parse(object.data(), object.size(), false).get(top) != simdjson::SUCCESS) {
      objects_.refuse_syntax();
    }
    try {
      ResourceReader(pass).read(FhirNode(top));
    } catch (const InputError& error) {
      throw InputError("{}: {}", place(), error.what());
    }
    return true;
  }

  [[nodiscard]] std::string place() const override { return objects_.place(); }

 private:
  JsonObjects objects_;
  simdjson::dom::parser parser_;
};

}  // namespace

bool is_fhir(TextStream& text) {
  const std::string_view object = JsonObjects(text).next();
  if (object.find("\"resourceType\"") == object.npos) return false;
  simdjson::dom::parser parser;
  simdjson::dom::element top;
  if (parser.parse(object.data(), object.size(), false).get(top) != simdjson::SUCCESS) return false;
  // A table that was flattened from resources has the report itself under `text`.
  return FhirNode(top)["resourceType"] && FhirNode(top)["text"].text().empty();
}

std::unique_ptr<FeedFile> open_fhir(TextStream& text) { return std::make_unique<FhirFile>(text); }

}  // namespace clotscan
