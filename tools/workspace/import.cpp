#include "tools/workspace/import.h"

#include <filesystem>

#include "corpora/batch_pipeline.h"
#include "tools/workspace/importing/staging.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::workspace {

ImportSummary import_reports(Workspace& workspace, Actor actor,
                             const std::vector<std::string>& files, const ImportOptions& options) {
  for (const std::string& path : files) {
    if (std::error_code error; std::filesystem::equivalent(path, workspace.path(), error)) {
      throw UsageError("{} is the workspace itself; name files of reports after it", path);
    }
  }
  const LongJob job(workspace.database());
  Workers workers(load_classifier(workspace, applied_model(workspace)), options.threads);
  Staging staging(workspace.database());
  for (const std::string& path : files) {
    IncomingFile file(path, options);
    run_pipeline(
        workers.count(), IncomingBatch{}, [&](IncomingBatch& batch) { return file.read(batch); },
        [&](IncomingBatch& batch, std::size_t worker) {
          workers.classify(batch, worker);
          batch.prepare_texts();
        },
        [&](const IncomingBatch& batch) {
          staging.add(batch);
          if (options.on_progress) options.on_progress(staging.rows(), batch.progress);
        });
    staging.end_file(file);
  }
  return staging.publish(actor);
}

}  // namespace clotscan::workspace
