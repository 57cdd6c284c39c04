// Writes the reports' rows in the formats that NumPy, scikit-learn, libsvm and data frames open.
#pragma once

#include <span>
#include <string>

#include "corpora/matrix.h"
#include "corpora/output_file.h"
#include "corpora/report.h"
#include "corpora/table/row_batch.h"

namespace clotscan::embeddings {

// Dense float32. A sparse matrix that would take over 4 GB so is a UsageError.
void write_npy(OutputFile& file, const Matrix& matrix);

// A line for each report: its label as a number, the values by columns counted from 1, and its ID
// as a comment. Labels that are all whole numbers are kept; others are numbered in alphabetical
// order from 0, and returned in that order. A missing label is "nan", or 0 where all are missing.
std::vector<std::string> write_svmlight(OutputFile& file, const Matrix& matrix,
                                        std::span<const Report> reports);

// Dense: report_id, v0, v1 and so on. Sparse: report_id, term and value, a row for each value, or
// one row without a term for a report that has none. `terms` names a sparse matrix's columns.
void write_table(const std::string& path, TableFormat format, const Matrix& matrix,
                 std::span<const Report> reports, std::span<const std::string> terms);

}  // namespace clotscan::embeddings
