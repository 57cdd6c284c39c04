// Parquet, a few hundred rows at a time, with every value turned into text.
#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/record_batch.h>
#include <arrow/util/utf8.h>
#include <parquet/arrow/reader.h>
#include <parquet/properties.h>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/parquet.h"

namespace clotscan {
namespace {

struct ParquetColumn {
  int field = 0;
  std::shared_ptr<arrow::Array> values;  // Of the current batch: reals as they are, others as text.
  std::string spelled;                   // The current cell, where `values` does not hold it.
  bool is_time = false;
};

// Times come with as many decimals as their unit has.
std::string without_zero_decimals(std::string_view time) {
  const std::size_t point = std::min(time.find('.'), time.size());
  const std::size_t end = std::min(time.find_first_not_of('0', point + 1), time.size());
  const bool fraction = end < time.size() && time[end] >= '1' && time[end] <= '9';
  return fraction ? std::string(time) : std::string(time.substr(0, point)).append(time.substr(end));
}

class ParquetSource final : public RowSource {
 public:
  explicit ParquetSource(const ParquetInput& input) : size_(input.size) {
    name = input.name;
    arrow::util::InitializeUTF8();
    // By default Arrow loads whole row groups ahead, and one group can be the whole file.
    parquet::ReaderProperties pages;
    pages.enable_buffered_stream();
    parquet::ArrowReaderProperties batches;
    batches.set_pre_buffer(false);
    batches.set_batch_size(512);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.OpenFile(input.path, false, pages));
    file_ = checked(builder.properties(batches)->Build());
    rows_ = file_->parquet_reader()->metadata()->num_rows();
    batches_ = checked(file_->GetRecordBatchReader());
    choose_columns(input);
  }

  bool next(std::vector<std::string_view>& row) override {
    ++row_;
    for (++in_batch_; in_batch_ >= batch_rows_; in_batch_ = 0) {
      if (!read_batch()) return false;
    }
    row.clear();
    for (ParquetColumn& column : values_) row.push_back(cell_of(column));
    return true;
  }

  [[nodiscard]] std::string place() const override {
    return row_ == 0 ? name : fmt::format("{}, row {}", name, row_);
  }

  [[nodiscard]] Progress progress() const override {
    const double share = row_ >= rows_ ? 1 : static_cast<double>(row_) / static_cast<double>(rows_);
    return {static_cast<std::uint64_t>(share * static_cast<double>(size_)), size_};
  }

 private:
  // Lists and structs have no text, and bytes may be an image: those matter only if sought.
  void choose_columns(const ParquetInput& input) {
    const auto schema = batches_->schema();
    for (int index = 0; index < schema->num_fields(); ++index) {
      const arrow::Field& field = *schema->field(index);
      const arrow::Type::type type = field.type()->id();
      const bool is_sought = input.is_sought(field.name());
      const bool is_bytes = arrow::is_binary(type) || type == arrow::Type::FIXED_SIZE_BINARY;
      if (arrow::compute::CanCast(*field.type(), *arrow::utf8()) && (is_sought || !is_bytes)) {
        columns.push_back(field.name());
        values_.push_back({.field = index, .is_time = arrow::is_temporal(type)});
      } else if (is_sought) {
        throw InputError("{}: column \"{}\" is of type {}; export it as text, or rename it", name,
                         field.name(), field.type()->name());
      }
    }
  }

  bool read_batch() {
    const std::shared_ptr<arrow::RecordBatch> batch = checked(batches_->Next());
    if (!batch) return false;
    batch_rows_ = batch->num_rows();
    auto as_text = arrow::compute::CastOptions::Safe();
    as_text.allow_invalid_utf8 = true;  // cell_of() checks it, and knows the row.
    for (ParquetColumn& column : values_) {
      column.values = batch->column(column.field);
      const arrow::Type::type type = column.values->type_id();
      if (type != arrow::Type::DOUBLE && type != arrow::Type::FLOAT) {
        column.values = checked(arrow::compute::Cast(*column.values, arrow::utf8(), as_text));
      }
    }
    return true;
  }

  std::string_view cell_of(ParquetColumn& column) const {
    const arrow::Array& values = *column.values;
    if (values.IsNull(in_batch_)) return {};
    if (values.type_id() == arrow::Type::DOUBLE) {
      return column.spelled = number_text(values.data()->GetValues<double>(1)[in_batch_]);
    }
    if (values.type_id() == arrow::Type::FLOAT) {
      return column.spelled = number_text(values.data()->GetValues<float>(1)[in_batch_]);
    }
    const std::string_view cell = static_cast<const arrow::StringArray&>(values).GetView(in_batch_);
    if (column.is_time) return column.spelled = without_zero_decimals(cell);
    if (cell.size() > max_row_bytes || !arrow::util::ValidateUTF8(cell)) {
      throw InputError("{}: a cell is not UTF-8 text of at most {} MiB; export the table again",
                       place(), max_row_bytes >> 20);
    }
    return cell;
  }

  void check(const arrow::Status& status) const {
    if (status.ok()) return;
    throw InputError("{}: cannot be read as Parquet ({}); copy or export it again", place(),
                     trim(status.message()));
  }

  template <typename Value>
  Value checked(arrow::Result<Value> result) const {
    check(result.status());
    return std::move(result).ValueUnsafe();
  }

  std::uint64_t size_;
  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
  std::vector<ParquetColumn> values_;
  std::int64_t rows_ = 0;
  std::int64_t row_ = 0;
  std::int64_t batch_rows_ = 0;
  std::int64_t in_batch_ = 0;
};

}  // namespace

RowSource* clotscan_new_parquet_source(const ParquetInput& input) {
  return new ParquetSource(input);
}

}  // namespace clotscan
