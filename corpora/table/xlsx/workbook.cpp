#include "corpora/table/xlsx/workbook.h"

#include <unicode/unistr.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/table_reader.h"

namespace clotscan::xlsx {
namespace {

// Excel's million rows at 4 KB each. Shared strings have no order, so all are held in memory.
constexpr std::size_t max_string_bytes = std::size_t{4} << 30;

struct Link {
  std::string id;
  std::string type;
  std::string part;
};

// The parts that `from` refers to. An empty `from` is the archive itself.
std::vector<Link> read_links(const Archive& archive, const std::filesystem::path& from) {
  std::vector<Link> links;
  const auto start = [&](const XmlElement& element) {
    if (element.name != "Relationship") return;
    const auto part = (from.parent_path() / element["Target"]).lexically_normal().relative_path();
    links.push_back(
        {std::string(element["Id"]), std::filesystem::path(element["Type"]).filename(), part});
  };
  XmlPart(archive, from.parent_path() / "_rels" / (from.filename() += ".rels"), {start})
      .parse_all();
  return links;
}

void read_sheets(Workbook& book, const std::string& part, const std::vector<Link>& links) {
  const auto start = [&](const XmlElement& element) {
    if (element.name == "workbookPr" &&
        (element["date1904"] == "1" || element["date1904"] == "true")) {
      book.counts_from_1904 = true;
    }
    if (element.name != "sheet") return;
    const auto link = std::ranges::find(links, element["id"], &Link::id);
    if (link == links.end() || link->type != "worksheet") return;
    book.sheets.push_back({.name = std::string(element["name"]),
                           .part = link->part,
                           .hidden = !element["state"].empty() && element["state"] != "visible"});
  };
  XmlPart(book.archive, part, {start}).parse_all();
}

void read_strings(Workbook& book, const std::string& part) {
  RichText string;
  std::size_t bytes = 0;
  const auto start = [&](const XmlElement& element) { string.start(element.name); };
  const auto end = [&](std::string_view name, std::string_view text) {
    string.end(name, text, book.archive);
    if (name != "si") return;
    bytes += sizeof(std::string) + book.strings.emplace_back(string.take()).size();
    if (bytes > max_string_bytes) {
      throw InputError("{}: more than {} GiB of text; save it as CSV", book.archive.name,
                       max_string_bytes >> 30);
    }
  };
  XmlPart(book.archive, part, {start, end}).parse_all();
}

void read_styles(Workbook& book, const std::string& part) {
  std::map<std::size_t, std::string> codes;
  bool of_cells = false;  // Named styles have <xf> elements too.
  const auto start = [&](const XmlElement& element) {
    const std::size_t id = parse_number<std::size_t>(element["numFmtId"]).value_or(0);
    if (element.name == "numFmt") codes[id] = element["formatCode"];
    if (element.name == "cellXfs") of_cells = true;
    if (element.name == "xf" && of_cells) book.styles.emplace_back(id, codes[id]);
  };
  const auto end = [&](std::string_view name, auto) { of_cells = of_cells && name != "cellXfs"; };
  XmlPart(book.archive, part, {start, end}).parse_all();
}

}  // namespace

Workbook::Workbook(Archive file) : archive(std::move(file)) {
  const std::vector<Link> roots = read_links(archive, {});
  const auto book = std::ranges::find(roots, "officeDocument", &Link::type);
  if (book == roots.end()) archive.refuse();
  const std::vector<Link> links = read_links(archive, book->part);
  read_sheets(*this, book->part, links);
  if (sheets.empty()) archive.refuse();
  for (const Link& link : links) {
    if (link.type == "sharedStrings") read_strings(*this, link.part);
    if (link.type == "styles") read_styles(*this, link.part);
  }
}

void RichText::end(std::string_view element, std::string_view text, const Archive& archive) {
  if (element == "rPh") phonetic_ = false;
  if (element == "t" && !phonetic_) append(text);
  if (text_.size() > max_row_bytes) archive.refuse();
}

void RichText::append(std::string_view text) {
  constexpr std::size_t escape_size = 7;
  for (auto at = text.find("_x"); at != text.npos && at + escape_size <= text.size();
       at = text.find("_x")) {
    const auto unit = parse_number<std::uint16_t>(text.substr(at + 2, 4), 16);
    const bool escape = unit && text[at + escape_size - 1] == '_';
    text_ += text.substr(0, escape ? at : at + 1);
    if (escape) icu::UnicodeString(static_cast<char16_t>(*unit)).toUTF8String(text_);
    text.remove_prefix(at + (escape ? escape_size : 1));
  }
  text_ += text;
}

std::string RichText::take() {
  // A copy has no spare capacity, which counts over a million strings.
  std::string text = text_;
  text_.clear();
  return text;
}

}  // namespace clotscan::xlsx
