#include "active_learning/pool_vectors.h"

#include <algorithm>
#include <string_view>

#include "corpora/error.h"

namespace clotscan::active {

using embeddings::VectorKind;

PoolVectors::PoolVectors(const Pool& pool, ReportSource source,
                         const models::TrainingOptions& training, std::span<const PoolIndex> unseen)
    : pool_(pool),
      source_(std::move(source)),
      method_(training.vectors.value_or(models::VectorMethod())),
      fitted_on_(pool.size()) {
  method_.vectors.seed = training.run.seed;
  method_.vectors.threads = training.run.threads;
  if (method_.fitted_vectors) method_.vectors.kind = method_.fitted_vectors->kind();

  for (PoolIndex i = 0; i < pool.size(); ++i) fitted_on_[i] = pool[i].readable;
  for (const PoolIndex i : unseen) fitted_on_.at(i) = false;
  const auto usable = static_cast<std::size_t>(std::ranges::count(fitted_on_, true));
  std::size_t seen = 0;
  for (PoolIndex i = 0; i < pool.size(); ++i) {
    if (fitted_on_[i]) fitted_on_[i] = seen++ * most_fitted % usable < most_fitted;
  }
}

std::shared_ptr<const Vectors> PoolVectors::of_learner() {
  auto vectors = of_kind(method_.vectors.kind);
  if (vectors->vectorizer->vocabulary().size() == 0) {
    throw InputError(
        "no word occurs in the reports of {} patients; add reports, or use the hybrid learner",
        method_.vectors.min_patients);
  }
  return vectors;
}

std::shared_ptr<const Vectors> PoolVectors::of_words() {
  return of_kind(is_sparse(method_.vectors.kind) ? VectorKind::tf : method_.vectors.kind);
}

std::shared_ptr<const Vectors> PoolVectors::of_kind(VectorKind kind) {
  if (const auto found = made_.find(kind); found != made_.end()) return found->second;
  const auto vectorizer = fit(kind);
  Matrix rows = vectorizer->empty_matrix();
  std::size_t values = 0;
  for (PoolIndex i = 0; i < pool_.size(); ++i) {
    values += rows.is_sparse() ? pool_[i].features.words.size() : rows.columns();
  }
  // Growing step by step would briefly take three times the memory.
  rows.reserve(values + values / 8);
  source_([&](std::span<const Report> batch) {
    std::vector<std::string_view> texts;
    for (const Report& report : batch) texts.emplace_back(report.text);
    const Matrix part = vectorizer->transform(texts, method_.vectors.threads);
    for (std::size_t i = 0; i < part.rows(); ++i) rows.append(part.row(i));
  });
  if (rows.rows() != pool_.size()) throw Error("the reports have changed since the pool was made");
  return made_[kind] = std::make_shared<Vectors>(vectorizer, std::move(rows));
}

std::shared_ptr<const embeddings::Vectorizer> PoolVectors::fit(VectorKind kind) const {
  if (method_.fitted_vectors && kind == method_.vectors.kind) return method_.fitted_vectors;
  std::vector<Report> reports;
  PoolIndex index = 0;
  source_([&](std::span<const Report> batch) {
    for (const Report& report : batch) {
      if (index == pool_.size() || !fitted_on_[index++]) continue;
      reports.push_back({.text = report.text, .patient_id = report.patient_id});
    }
  });
  const embeddings::Corpus corpus(reports, method_.preprocessing, method_.vectors.threads);
  embeddings::VectorOptions options = method_.vectors;
  options.kind = kind;
  return fit_vectorizer(corpus, corpus.all(), options);
}

}  // namespace clotscan::active
