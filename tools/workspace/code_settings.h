// Which ICD codes a site uses, and what they mean.
#pragma once

#include "corpora/clinical/diagnosis.h"
#include "tools/workspace/workspace.h"

namespace clotscan::workspace {

inline constexpr std::size_t longest_code_table = 512 << 10;  // Bytes.

struct CodeSettings {
  Edition edition = Edition::icd10cm;
  std::string table;  // As audit::CodeTable reads it. Empty: the built-in one.

  bool operator==(const CodeSettings&) const = default;
};

CodeSettings read_code_settings(Workspace& workspace);

// Audits every encounter again before it returns. InputError for a table that cannot be read;
// ConflictError while an import or an application runs.
void write_code_settings(Workspace& workspace, Actor actor, const CodeSettings& settings);

// InputError, which names the file, unless it can be a site's table.
std::string read_code_table(const std::string& path);

// For the files of this folder: the writing alone, within the caller's transaction.
void store_code_settings(Workspace& workspace, Actor actor, const CodeSettings& settings);

}  // namespace clotscan::workspace
