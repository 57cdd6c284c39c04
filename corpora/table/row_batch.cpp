#include "corpora/table/row_batch.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

#include "corpora/table/cell_text.h"

namespace clotscan {
namespace {

void append_csv_cell(std::string& out, std::string_view text) {
  // Every delimiter that a spreadsheet may split at, so that no part of a cell becomes a formula.
  const bool quoted = std::ranges::any_of(text, [](char c) {
    return c == '"' || c == ',' || c == ';' || c == '\t' || c == '\n' || c == '\r';
  });
  if (quoted) out += '"';
  if (looks_like_formula(text)) out += '\'';
  for (auto quote = text.find('"'); quote != text.npos; quote = text.find('"')) {
    out.append(text.substr(0, quote + 1)) += '"';
    text.remove_prefix(quote + 1);
  }
  out += text;
  if (quoted) out += '"';
}

std::string_view bytes_of(const auto& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  const auto needs_escape = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
  out += '"';
  for (;;) {
    const std::size_t plain = std::ranges::find_if(text, needs_escape) - text.begin();
    out += text.substr(0, plain);
    if (plain == text.size()) break;
    if (const auto named = std::string_view("\"\\\n\r\t").find(text[plain]); named != text.npos) {
      out += {'\\', R"("\nrt)"[named]};
    } else {
      fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<int>(text[plain]));
    }
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

RowBatch::RowBatch(TableFormat format, const std::vector<Column>& columns) : format_(format) {
  for (const Column& column : columns) {
    std::string& prefix = prefixes_.emplace_back();
    if (format == TableFormat::jsonl) {
      prefix = types_.empty() ? '{' : ',';
      append_json_string(prefix, column.name);
      prefix += ':';
    } else if (format != TableFormat::parquet && !types_.empty()) {
      prefix = format == TableFormat::tsv ? '\t' : ',';
    }
    types_.push_back(column.type);
  }
}

RowBatch& RowBatch::text(std::string_view value) { return string(ColumnType::text, value); }

RowBatch& RowBatch::json(std::string_view value) { return string(ColumnType::json, value); }

RowBatch& RowBatch::boolean(bool value) {
  const std::string_view word = value ? "true" : "false";
  return literal(ColumnType::boolean, format_ == TableFormat::parquet ? bytes_of(value) : word);
}

RowBatch& RowBatch::integer(std::int64_t value) {
  if (format_ == TableFormat::parquet) return literal(ColumnType::integer, bytes_of(value));
  return literal(ColumnType::integer, fmt::format_int(value).c_str());
}

RowBatch& RowBatch::real(double value) {
  if (!std::isfinite(value)) return null();
  if (format_ == TableFormat::parquet) return literal(ColumnType::real, bytes_of(value));
  if (std::abs(value) < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
    const fmt::format_int whole(static_cast<std::int64_t>(value));
    return literal(ColumnType::real, {whole.data(), whole.size()});
  }
  fmt::memory_buffer digits;
  fmt::format_to(fmt::appender(digits), "{}", value);
  return literal(ColumnType::real, {digits.data(), digits.size()});
}

RowBatch& RowBatch::null() {
  if (format_ == TableFormat::jsonl) return literal(types_[column_], "null");
  // A row of one empty cell would be an empty line, which readers skip.
  const bool alone = types_.size() == 1 && format_ != TableFormat::parquet;
  return literal(types_[column_], alone ? "\"\"" : "");
}

RowBatch& RowBatch::string(ColumnType type, std::string_view value) {
  if (value.empty()) return null();
  begin_cell(type);
  if (format_ == TableFormat::csv || format_ == TableFormat::tsv) {
    append_csv_cell(bytes_, value);
  } else if (format_ == TableFormat::jsonl && type == ColumnType::text) {
    append_json_string(bytes_, value);
  } else {
    bytes_ += value;
  }
  return end_cell();
}

RowBatch& RowBatch::literal(ColumnType type, std::string_view spelling) {
  begin_cell(type);
  bytes_ += spelling;
  return end_cell();
}

void RowBatch::begin_cell(ColumnType type) {
  if (type != types_[column_]) throw std::logic_error("a cell is not of its column's type");
  bytes_ += prefixes_[column_];
}

RowBatch& RowBatch::end_cell() {
  if (++column_ == types_.size()) column_ = 0;
  if (format_ == TableFormat::parquet) {
    cell_ends_.push_back(bytes_.size());
  } else if (column_ == 0) {
    bytes_ += format_ == TableFormat::jsonl ? "}\n" : "\n";
  }
  return *this;
}

}  // namespace clotscan
