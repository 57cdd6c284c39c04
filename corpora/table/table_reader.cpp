#include "corpora/table/table_reader.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/feeds/feed_file.h"
#include "corpora/feeds/feed_table.h"
#include "corpora/shared_library.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/header.h"
#include "corpora/table/parquet.h"
#include "corpora/table/row_blocks.h"

namespace clotscan {
namespace {

// Formats that are not read, by their first bytes. As text they would get a misleading message.
constexpr auto other_formats = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as plain .xlsx or CSV"},
    {"%PDF-", "a PDF; save its text as .txt"},
    {"{\\rtf", "an RTF document; save its text as .txt"},
    {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it first"},
    {"\xFD"
     "7zXZ",
     "packed with xz; unpack it first"},
    {"BZh91AY", "packed with bzip2; unpack it first"},
});

// A title or a report may start with a bracket too, as "[CT chest]" does.
bool is_json(TextStream& text) {
  std::string_view start = trim(text.fill(4096));
  if (start.starts_with('[')) {
    start = trim(start.substr(1));
    if (start == "]") return true;
  }
  if (!start.starts_with('{')) return false;
  start = trim(start.substr(1));
  return start.starts_with('"') || start.starts_with('}');
}

// A number, an ID or a sentence.
bool looks_like_data(std::string_view name) {
  const auto digits = std::ranges::count_if(name, is_digit);
  return digits > 2 || name.find_first_of("0123456789") == 0 || name.size() > 60 ||
         std::ranges::count(name, ' ') > 3 || name.ends_with('.') || name.find(". ") != name.npos;
}

std::unique_ptr<RowSource> open_parquet(const ByteStream& file, const TableOptions& options) {
  const SoughtNames sought(options);
  const auto create = open_module("parquet").function<decltype(clotscan_new_parquet_source)>(
      "clotscan_new_parquet_source");
  return std::unique_ptr<RowSource>(create({
      .name = file.name(),
      .path = file.seekable_path(),
      .size = file.progress().bytes_total.value_or(0),
      .is_sought = [&](std::string_view column) { return sought.rank(column).has_value(); },
  }));
}

std::unique_ptr<RowSource> open_source(const std::string& path, const TableOptions& options) {
  if (std::error_code error; path != "-" && std::filesystem::is_directory(path, error)) {
    return open_text_folder(path, options);
  }
  ByteStream bytes(path);
  if (bytes.head().starts_with("PAR1")) return open_parquet(bytes, options);
  if (bytes.head().starts_with("PK\x03\x04")) return open_xlsx(bytes, options);
  for (const auto& [head, format] : other_formats) {
    if (bytes.head().starts_with(head)) throw InputError("{} is {}", bytes.name(), format);
  }
  if (is_hl7(bytes.head())) {
    return open_feed(path, {std::move(bytes), options.encoding, TextStream::Unnamed::raw}, options);
  }
  TextStream text(std::move(bytes), options.encoding);
  if (is_json(text) || path.ends_with(".json") || path.ends_with(".jsonl")) {
    if (is_fhir(text)) return open_feed(path, std::move(text), options);
    return open_json(std::move(text), options);
  }
  if (is_text_file_name(path) && !is_delimited_table(text, options)) {
    return open_text_file(std::move(text));
  }
  return open_csv(std::move(text), options);
}

}  // namespace

std::unique_ptr<DivisibleSource> open_divisible(const std::string& path,
                                                const TableOptions& options) {
  if (std::error_code error; path == "-" || !std::filesystem::is_regular_file(path, error)) {
    return nullptr;
  }
  std::unique_ptr<RowSource> source = open_source(path, options);
  if (dynamic_cast<DivisibleSource*>(source.get()) == nullptr) return nullptr;
  return std::unique_ptr<DivisibleSource>(dynamic_cast<DivisibleSource*>(source.release()));
}

TableReader::TableReader(const std::string& path, const TableOptions& options)
    : source_(open_source(path, options)) {
  if (columns().empty()) throw InputError("{} is empty: it has no columns", name());
  if (columns().size() > max_columns) {
    throw InputError("{}: more than {} columns; export fewer", name(), max_columns);
  }
  for (const std::string& column : columns()) keys_.push_back(column_key(column));
}

TableReader::TableReader(TableReader&&) noexcept = default;
TableReader& TableReader::operator=(TableReader&&) noexcept = default;
TableReader::~TableReader() = default;

std::optional<std::size_t> TableReader::find(std::string_view column) const {
  const std::string key = column_key(column);
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    if (keys_[index] != key) continue;
    if (found) {
      throw InputError("{}: columns {} and {} are both called \"{}\"; rename or remove one", name(),
                       *found + 1, index + 1, columns()[index]);
    }
    found = index;
  }
  return found;
}

std::string TableReader::listed_columns() const {
  constexpr std::size_t most_listed = 40;
  std::string list;
  for (std::size_t index = 0; index < columns().size(); ++index) {
    const std::string& column = columns()[index];
    if (looks_like_data(column)) return "the cells of a first row that does not look like a header";
    if (index < most_listed) list.append(index > 0 ? ", " : "") += column;
  }
  return fmt::format("[{}{}]", list, columns().size() > most_listed ? ", ..." : "");
}

const std::string& TableReader::name() const { return source_->name; }
const std::vector<std::string>& TableReader::columns() const { return source_->columns; }
bool TableReader::next() { return source_->next(row_); }
std::string TableReader::place() const { return source_->place(); }
bool TableReader::is_feed() const { return source_->is_feed; }
void TableReader::rewind() { source_->rewind(); }
Progress TableReader::progress() const { return source_->progress(); }
const std::vector<std::string>& TableReader::notes() const { return source_->notes; }

}  // namespace clotscan
