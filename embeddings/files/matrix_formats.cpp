#include "embeddings/files/matrix_formats.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <map>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "embeddings/files/pieces.h"

namespace clotscan::embeddings {
namespace {

// Version 1.0: a signature, a length, and a dictionary padded with spaces.
std::string npy_header(const Matrix& matrix) {
  constexpr std::string_view start("\x93NUMPY\x01\x00\x76\x00", 10);
  const std::string fields =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {})}}", matrix.rows(),
                  matrix.columns());
  return std::string(start) + fmt::format("{:<117}\n", fields);
}

bool is_whole_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

void write_npy(OutputFile& file, const Matrix& matrix) {
  constexpr std::size_t gigabyte = 1'000'000'000;
  if (const std::size_t size = matrix.rows() * matrix.columns() * sizeof(float);
      matrix.is_sparse() && size > 4 * gigabyte) {
    throw UsageError("as .npy, these sparse rows would take {} GB; write svmlight or Parquet",
                     size / gigabyte);
  }
  std::vector<float> filled;
  write_entries(file, npy_header(matrix), matrix.rows(), [&](std::size_t index, std::string& out) {
    const Row row = matrix.row(index);
    if (matrix.is_sparse()) filled.assign(matrix.columns(), 0);
    for (std::size_t i = 0; i < row.columns.size(); ++i) filled[row.columns[i]] = row.values[i];
    append_bytes(out, matrix.is_sparse() ? filled : row.values);
  });
}

std::vector<std::string> write_svmlight(OutputFile& file, const Matrix& matrix,
                                        std::span<const Report> reports) {
  std::map<std::string_view, std::string> targets;
  for (const Report& report : reports) {
    if (!report.label.empty()) targets.try_emplace(report.label, report.label);
  }
  std::vector<std::string> numbered;
  if (!std::ranges::all_of(targets,
                           [](const auto& entry) { return is_whole_number(entry.first); })) {
    for (auto& [label, target] : targets) {
      target = std::to_string(numbered.size());
      numbered.emplace_back(label);
    }
  }
  targets.emplace("", targets.empty() ? "0" : "nan");

  write_entries(file, "", matrix.rows(), [&](std::size_t index, std::string& out) {
    const Row row = matrix.row(index);
    out += targets.at(reports[index].label);
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      std::array<char, 64> text;
      const std::size_t column = 1 + (matrix.is_sparse() ? row.columns[i] : i);
      out.append(text.data(),
                 fmt::format_to(text.data(), FMT_COMPILE(" {}:{}"), column, row.values[i]));
    }
    out += " # ";
    for (const char c : reports[index].id) out += c == '\n' || c == '\r' ? ' ' : c;
    out += '\n';
  });
  return numbered;
}

void write_table(const std::string& path, TableFormat format, const Matrix& matrix,
                 std::span<const Report> reports, std::span<const std::string> terms) {
  constexpr std::size_t batch_reports = 256;
  std::vector<Column> columns{{"report_id"}};
  if (matrix.is_sparse()) {
    columns.insert(columns.end(), {{"term"}, {"value", ColumnType::real}});
  } else {
    for (std::size_t i = 0; i < matrix.columns(); ++i) {
      columns.push_back({fmt::format("v{}", i), ColumnType::real});
    }
  }

  TableWriter writer(path, format, std::move(columns));
  RowBatch batch = writer.batch();
  for (std::size_t index = 0; index < matrix.rows(); ++index) {
    const Row row = matrix.row(index);
    const std::string& id = reports[index].id;
    if (!matrix.is_sparse()) {
      batch.text(id);
      for (const float value : row.values) batch.real(value);
    } else if (row.values.empty()) {
      batch.text(id).null().null();
    }
    for (std::size_t i = 0; i < row.columns.size(); ++i) {
      batch.text(id).text(terms[row.columns[i]]).real(row.values[i]);
    }
    if ((index + 1) % batch_reports == 0 || index + 1 == matrix.rows()) writer.append(batch);
  }
  writer.finish();
}

}  // namespace clotscan::embeddings
