#include "active_learning/pool.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "corpora/parallel.h"
#include "corpora/splits.h"
#include "embeddings/words.h"

namespace clotscan::active {
namespace {

struct Worker {
  nlp::Reader::Scratch scratch;
  hybrid::FeatureExtractor extractor;
  embeddings::WordSplitter splitter;
};

// Returns a hash of the report's words.
embeddings::Word describe(std::string_view text, const nlp::Reader& reader, Worker& worker,
                          PoolReport& report) {
  const nlp::Reading reading = reader.read(text, worker.scratch);
  if (!reading.verdict.label) return 0;
  const auto words = worker.splitter.split(worker.scratch.tokens(), {});
  report = {.features = worker.extractor.extract(reading, worker.scratch.tokens().tokens()),
            .word_count = static_cast<std::uint32_t>(words.size()),
            .readable = true};
  return embeddings::join(words);
}

}  // namespace

ReportSource source_of(std::span<const Report> reports) {
  return [reports](const BatchVisitor& visit) { visit(reports); };
}

Pool::Pool(const ReportSource& source, const nlp::Reader& reader, std::size_t threads) {
  std::vector<Worker> workers(std::max<std::size_t>(threads, 1));
  std::unordered_map<embeddings::Word, std::uint32_t> first_with;
  std::vector<Report> links;  // The number of its wording stands in for each text.
  source([&](std::span<const Report> batch) {
    const std::size_t first = reports_.size();
    reports_.resize(first + batch.size());
    std::vector<embeddings::Word> hashes(batch.size());
    parallel_for(batch.size(), threads, [&](std::size_t i, std::size_t worker) {
      hashes[i] = describe(batch[i].text, reader, workers[worker], reports_[first + i]);
    });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      PoolReport& report = reports_[first + i];
      const auto own = static_cast<std::uint32_t>(first + i);
      report.wording = report.readable ? first_with.try_emplace(hashes[i], own).first->second : own;
      links.push_back({.text = std::to_string(report.wording),
                       .patient_id = batch[i].patient_id,
                       .encounter_id = batch[i].encounter_id});
    }
  });
  const std::vector<std::uint32_t> groups = link_reports(links);
  for (PoolIndex i = 0; i < size(); ++i) reports_[i].group = groups[i];
  reports_.shrink_to_fit();
}

}  // namespace clotscan::active
