// Writes Parquet, one row group at a time.
#include <arrow/io/interfaces.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include <cstring>
#include <type_traits>
#include <utility>

#include "corpora/table/parquet.h"

namespace clotscan {
namespace {

// A row group stays in memory until it is complete.
constexpr std::size_t row_group_bytes = 32 << 20;

// Collects what Parquet writes, so that a writer destroyed early cannot close a partial table.
class Spool final : public arrow::io::OutputStream {
 public:
  using arrow::io::OutputStream::Write;
  arrow::Status Write(const void* data, std::int64_t size) override {
    bytes_.append(static_cast<const char*>(data), size);
    position_ += size;
    return arrow::Status::OK();
  }
  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return position_; }

  std::string take() { return std::exchange(bytes_, {}); }

 private:
  std::string bytes_;
  std::int64_t position_ = 0;
};

parquet::schema::NodePtr node_of(const Column& column) {
  using parquet::LogicalType;
  const auto node = [&](std::shared_ptr<const LogicalType> meaning, parquet::Type::type storage) {
    return parquet::schema::PrimitiveNode::Make(column.name, parquet::Repetition::OPTIONAL,
                                                std::move(meaning), storage);
  };
  if (column.type == ColumnType::boolean) return node(LogicalType::None(), parquet::Type::BOOLEAN);
  if (column.type == ColumnType::integer) return node(LogicalType::None(), parquet::Type::INT64);
  if (column.type == ColumnType::real) return node(LogicalType::None(), parquet::Type::DOUBLE);
  // JSON too: not every reader knows Parquet's own JSON type.
  return node(LogicalType::String(), parquet::Type::BYTE_ARRAY);
}

template <typename Type>
void write_column(parquet::ColumnWriter& writer, std::span<const std::string_view> cells) {
  using Value = typename Type::c_type;
  const auto values = std::make_unique<Value[]>(cells.size());  // A vector would pack booleans.
  std::vector<std::int16_t> present;
  std::size_t count = 0;
  for (const std::string_view cell : cells) {
    present.push_back(cell.empty() ? 0 : 1);
    if (cell.empty()) continue;
    if constexpr (std::is_same_v<Value, parquet::ByteArray>) {
      values[count++] = parquet::ByteArray(cell);
    } else {
      std::memcpy(&values[count++], cell.data(), cell.size());
    }
  }
  static_cast<parquet::TypedColumnWriter<Type>&>(writer).WriteBatch(
      std::ssize(cells), present.data(), nullptr, values.get());
}

void write_column(parquet::ColumnWriter& writer, std::span<const std::string_view> cells) {
  switch (writer.type()) {
    case parquet::Type::BOOLEAN:
      return write_column<parquet::BooleanType>(writer, cells);
    case parquet::Type::INT64:
      return write_column<parquet::Int64Type>(writer, cells);
    case parquet::Type::DOUBLE:
      return write_column<parquet::DoubleType>(writer, cells);
    default:
      return write_column<parquet::ByteArrayType>(writer, cells);
  }
}

class Sink final : public ParquetSink {
 public:
  explicit Sink(const std::vector<Column>& columns) {
    using parquet::schema::GroupNode;
    parquet::schema::NodeVector nodes;
    for (const Column& column : columns) nodes.push_back(node_of(column));
    writer_ = parquet::ParquetFileWriter::Open(
        spool_,
        std::static_pointer_cast<GroupNode>(
            GroupNode::Make("schema", parquet::Repetition::REQUIRED, nodes)),
        parquet::WriterProperties::Builder().compression(parquet::Compression::SNAPPY)->build());
  }

  std::string append(std::string_view bytes, std::span<const std::size_t> cell_ends) override {
    if (cell_ends.empty()) return {};
    if (group_ == nullptr || group_bytes_ >= row_group_bytes) {
      group_ = writer_->AppendBufferedRowGroup();
      group_bytes_ = 0;
    }
    const int width = group_->num_columns();
    std::vector<std::string_view> cells;
    for (int column = 0; column < width; ++column) {
      cells.clear();
      for (std::size_t cell = column; cell < cell_ends.size(); cell += width) {
        const std::size_t start = cell == 0 ? 0 : cell_ends[cell - 1];
        cells.push_back(bytes.substr(start, cell_ends[cell] - start));
      }
      write_column(*group_->column(column), cells);
    }
    group_bytes_ += bytes.size();
    return spool_->take();
  }

  std::string finish() override {
    writer_->Close();
    return spool_->take();
  }

 private:
  std::shared_ptr<Spool> spool_ = std::make_shared<Spool>();
  std::unique_ptr<parquet::ParquetFileWriter> writer_;
  parquet::RowGroupWriter* group_ = nullptr;
  std::size_t group_bytes_ = 0;
};

}  // namespace

ParquetSink* clotscan_new_parquet_sink(const std::vector<Column>& columns) {
  return new Sink(columns);
}

}  // namespace clotscan
