// emosweep-parquet FILE prints each row as a line of JSON. A plain value becomes a string, a list
// of reals stays one, and anything else becomes {}.

#include <cstdio>
#include <span>

#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <fmt/ranges.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include "common/base/json.h"
#include "common/formats/limits.h"

namespace emosweep {
namespace {

template <typename T>
T checked(arrow::Result<T> result) {
  PARQUET_THROW_NOT_OK(result.status());
  return std::move(result).ValueUnsafe();
}

template <typename Reals>
std::string list_reals(const arrow::Array& values) {
  const std::span reals(static_cast<const Reals&>(values).raw_values(), values.length());
  return fmt::format("[{}]", fmt::join(reals, ","));
}

std::string to_json_text(const arrow::Scalar& value) {
  const arrow::Type::type type = value.type->id();
  if (!value.is_valid) {
    return "null";
  }
  if (type == arrow::Type::DICTIONARY) {
    return to_json_text(
        *checked(static_cast<const arrow::DictionaryScalar&>(value).GetEncodedValue()));
  }
  if (arrow::is_list(type)) {
    const arrow::Array& values = *static_cast<const arrow::BaseListScalar&>(value).value;
    if (values.null_count() == 0 && values.type_id() == arrow::Type::FLOAT) {
      return list_reals<arrow::FloatArray>(values);
    }
    if (values.null_count() == 0 && values.type_id() == arrow::Type::DOUBLE) {
      return list_reals<arrow::DoubleArray>(values);
    }
  }
  if (arrow::is_nested(type) || arrow::is_binary(type)) {
    return "{}";
  }
  const std::string text = value.ToString();
  return arrow::is_floating(type) && text == "nan" ? "null" : dump_json(text);
}

void print_rows(const std::string& path) {
  const auto file = checked(parquet::arrow::OpenFile(checked(arrow::io::ReadableFile::Open(path)),
                                                     arrow::default_memory_pool()));
  const auto metadata = file->parquet_reader()->metadata();
  std::uint64_t bytes = 0;
  for (int group = 0; group < metadata->num_row_groups(); ++group) {
    bytes += metadata->RowGroup(group)->total_byte_size();
  }
  if (bytes > max_feature_file_bytes || metadata->num_rows() > max_rows) {
    throw Error("it holds more than the limit of {} rows and {} MiB", max_rows,
                max_feature_file_bytes >> 20U);
  }

  file->set_batch_size(256);
  const auto batches = checked(file->GetRecordBatchReader());
  while (const auto batch = checked(batches->Next())) {
    PARQUET_THROW_NOT_OK(batch->ValidateFull());
    std::vector<std::string> rows(batch->num_rows());
    for (int column = 0; column < batch->num_columns(); ++column) {
      const std::string key = (column > 0 ? "," : "") + dump_json(batch->column_name(column)) + ":";
      const auto values = batch->column(column);
      for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
        rows[row] += key + to_json_text(*checked(values->GetScalar(row)));
      }
    }
    for (const std::string& row : rows) {
      fmt::print("{{{}}}\n", row);
    }
  }
}

}  // namespace
}  // namespace emosweep

int main(int argc, char** argv) {
  try {
    emosweep::print_rows(argc == 2 ? argv[1] : "");
    return std::fflush(stdout);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
