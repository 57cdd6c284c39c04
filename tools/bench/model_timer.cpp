// Times any model file on reports that are already in memory, and hands its weights to the peers.
//
//   model_timer time MODEL REPORTS BATCH THREADS ROUNDS   a line of seconds and processor seconds
//                                                         for each round; the reader's are included
//   model_timer score MODEL REPORTS                       a line of probabilities for each report,
//                                                         zeros if it cannot be read
//   model_timer export MODEL REPORTS                      safetensors; "words" in its metadata has
//                                                         the IDs of those reports' words

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <map>
#include <string>

#include "corpora/output_file.h"
#include "corpora/parallel.h"
#include "corpora/report_reader.h"
#include "models/distillation/opinions.h"
#include "models/neural/nets/scorer.h"
#include "models/trained/trained_classifier.h"

namespace clotscan::models {
namespace {

void time_rounds(const ReportClassifier& model, std::span<const Report> reports, std::size_t batch,
                 std::size_t threads, std::size_t rounds) {
  const bool splits = model.info().splits_batches;
  std::vector<std::unique_ptr<ReportClassifier::Worker>> workers(splits ? 1 : threads);
  for (auto& worker : workers) worker = model.worker();
  if (splits) workers.front()->set_threads(threads);
  std::vector<std::vector<Prediction>> predictions(workers.size());

  for (std::size_t round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t busy = std::clock();
    parallel_for((reports.size() + batch - 1) / batch, workers.size(),
                 [&](std::size_t i, std::size_t worker) {
                   const auto rest = reports.subspan(i * batch);
                   workers[worker]->classify(rest.first(std::min(batch, rest.size())),
                                             predictions[worker]);
                 });
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::println("{:.6f} {:.6f}", taken.count(),
                 static_cast<double>(std::clock() - busy) / CLOCKS_PER_SEC);
  }
}

void print_scores(const TrainedClassifier& model, std::span<const Report> reports) {
  const Opinions opinions = consult(model, reports, available_threads());
  for (std::size_t i = 0; i < reports.size(); ++i) {
    fmt::println("{}", fmt::join(opinions.probabilities.row(i), " "));
  }
}

// Metadata are strings alone.
void write_safetensors(const neural::Weights& weights,
                       const std::map<std::string, std::string>& metadata) {
  nlohmann::json header{{"__metadata__", metadata}};
  std::string data;
  for (const auto& [name, tensor] : weights) {
    const std::size_t start = data.size();
    data.append(reinterpret_cast<const char*>(tensor.values.data()),
                tensor.values.size() * sizeof(float));
    header[name] = {
        {"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {start, data.size()}}};
  }
  ArchiveWriter head;
  head.string(header.dump());
  OutputFile out("-");
  out.write(head.bytes());
  out.write(data);
  out.commit();
}

// A model holds no spellings, so they are taken from the reports.
std::string word_ids(const neural::NetVocabulary& vocabulary, std::span<const Report> reports) {
  std::map<std::string, neural::TokenId> words;
  nlp::TokenizedText text;
  neural::NetVocabulary::Scratch scratch;
  for (const Report& report : reports) {
    text.assign(report.text);
    std::vector<neural::TokenId> ids;
    vocabulary.encode(text, scratch, ids);
    const auto spellings = scratch.splitter.spell(text, {}, embeddings::Marks::kept);
    for (std::size_t i = 0; i < std::min(ids.size(), spellings.size()); ++i) {
      if (ids[i] != neural::unknown_token) words.try_emplace(spellings[i], ids[i]);
    }
  }
  return nlohmann::json(words).dump();
}

void export_weights(const TrainedClassifier& model, std::span<const Report> reports) {
  ArchiveWriter saved;
  model.scorer().save(saved);
  ArchiveReader in(saved.bytes(), "the model");
  if (in.string() != neural::net_scorer_kind)
    throw UsageError("the model has no weights to export");
  const neural::Net net = neural::load_net(in);
  write_safetensors(net.weights, {{"words", word_ids(net.vocabulary, reports)}});
}

void run(const std::vector<std::string>& words) {
  if (words.size() < 3) throw UsageError("give time, score or export, then MODEL REPORTS");
  const TrainedClassifier model = TrainedClassifier::load(words[1]);
  const std::vector<Report> reports = ReportReader({words[2]}).read_all();
  if (words[0] == "score") {
    print_scores(model, reports);
  } else if (words[0] == "export") {
    export_weights(model, reports);
  } else if (words[0] == "time" && words.size() == 6) {
    time_rounds(model, reports, std::stoul(words[3]), std::stoul(words[4]), std::stoul(words[5]));
  } else {
    throw UsageError("give time MODEL REPORTS BATCH THREADS ROUNDS");
  }
}

}  // namespace
}  // namespace clotscan::models

int main(int count, char** words) try {
  clotscan::models::run({words + 1, words + count});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
