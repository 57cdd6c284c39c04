#include "models/risk/risk_model.h"

#include <cstdint>
#include <utility>

#include "corpora/error.h"
#include "models/model_file.h"

namespace clotscan::risk {
namespace {

constexpr std::string_view kind = "risk model";

RiskModel read(const models::ModelFile& file) {
  ArchiveReader in = file.content();
  RiskModel model{.recipe = std::string(in.string()),
                  .settings = std::string(in.string()),
                  .demo_only = in.flag(),
                  .fingerprint = file.fingerprint()};
  for (std::size_t left = in.count(1); left > 0; --left) {
    model.parts.push_back(
        {std::string(in.string()), Predictor::load(in), std::string(in.string())});
  }
  in.require(!model.parts.empty(), "no predictor");
  in.require_end();
  return model;
}

}  // namespace

void RiskModel::refuse_demo(const std::string& name) const {
  if (!demo_only) return;
  throw InputError(
      "{}: it learnt from the demo's invented patients, and scores no others; train one on your "
      "own table with risk train",
      name);
}

std::string RiskModel::save() const {
  ArchiveWriter out;
  out.string(recipe);
  out.string(settings);
  out.flag(demo_only);
  out.number<std::uint64_t>(parts.size());
  for (const ModelPart& part : parts) {
    out.string(part.name);
    part.predictor.save(out);
    out.string(part.summary);
  }
  return models::seal_model(kind, out);
}

RiskModel RiskModel::load(const std::string& path) { return read(models::ModelFile(path, kind)); }

RiskModel RiskModel::from_bytes(std::string bytes, const std::string& name) {
  return read(models::ModelFile::from_bytes(std::move(bytes), name, kind));
}

}  // namespace clotscan::risk
