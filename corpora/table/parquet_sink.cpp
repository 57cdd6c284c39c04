#include "corpora/table/parquet_sink.h"

#include <arrow/io/interfaces.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include <cstring>
#include <type_traits>
#include <utility>

namespace clotscan {
namespace {

// A row group stays in memory until it is complete.
constexpr std::size_t row_group_bytes = 32 << 20;

// Collects what Parquet writes. The sink passes it on, so that a full disk is not thrown through
// the library, and a writer that is destroyed early cannot close a partial table.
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

  void drain(OutputFile& file) {
    file.write(bytes_);
    bytes_.clear();
  }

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

}  // namespace

struct ParquetSink::State {
  OutputFile& file;
  std::shared_ptr<Spool> spool = std::make_shared<Spool>();
  std::unique_ptr<parquet::ParquetFileWriter> writer;
  parquet::RowGroupWriter* group = nullptr;
  std::size_t group_bytes = 0;
};

ParquetSink::ParquetSink(OutputFile& file, const std::vector<Column>& columns)
    : state_(new State{.file = file}) {
  using parquet::schema::GroupNode;
  parquet::schema::NodeVector nodes;
  for (const Column& column : columns) nodes.push_back(node_of(column));
  state_->writer = parquet::ParquetFileWriter::Open(
      state_->spool,
      std::static_pointer_cast<GroupNode>(
          GroupNode::Make("schema", parquet::Repetition::REQUIRED, nodes)),
      parquet::WriterProperties::Builder().compression(parquet::Compression::SNAPPY)->build());
}

ParquetSink::~ParquetSink() = default;

void ParquetSink::append(std::string_view bytes, std::span<const std::size_t> cell_ends) {
  if (cell_ends.empty()) return;
  State& state = *state_;
  if (state.group == nullptr || state.group_bytes >= row_group_bytes) {
    state.group = state.writer->AppendBufferedRowGroup();
    state.group_bytes = 0;
    state.spool->drain(state.file);
  }
  const int width = state.group->num_columns();
  std::vector<std::string_view> cells;
  for (int column = 0; column < width; ++column) {
    cells.clear();
    for (std::size_t cell = column; cell < cell_ends.size(); cell += width) {
      const std::size_t start = cell == 0 ? 0 : cell_ends[cell - 1];
      cells.push_back(bytes.substr(start, cell_ends[cell] - start));
    }
    write_column(*state.group->column(column), cells);
  }
  state.group_bytes += bytes.size();
}

void ParquetSink::finish() {
  state_->writer->Close();
  state_->spool->drain(state_->file);
}

}  // namespace clotscan
