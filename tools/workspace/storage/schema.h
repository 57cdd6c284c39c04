// Recognises a workspace, and brings a new or older one up to this release's schema.
#pragma once

#include <span>

#include "corpora/embedded_file.h"
#include "tools/workspace/storage/database.h"

namespace clotscan::workspace {

inline constexpr std::string_view application_id = "Clot";  // Bytes 68 to 71 of the file.

// The files of schema/. Version N is what the first N of them make.
std::span<const EmbeddedFile> schema_files();

// InputError for a file that is foreign or newer, or that is blank unless `create` is set.
void migrate(Database& database, bool create);

}  // namespace clotscan::workspace
