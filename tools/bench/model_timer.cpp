// Times any model file on reports that are already in memory, and hands its weights to the peers.
//
//   model_timer time MODEL REPORTS BATCH ROUNDS   the seconds of each round on one thread, with
//                                                 the reader's
//   model_timer score MODEL REPORTS               a line of probabilities for each report, zeros
//                                                 if it cannot be read
//   model_timer export MODEL REPORTS              safetensors; "words" in its metadata has the IDs
//                                                 of those reports' words

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cstdio>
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
                 std::size_t rounds) {
  const auto worker = model.worker();
  std::vector<Prediction> predictions;
  for (std::size_t round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t first = 0; first < reports.size(); first += batch) {
      worker->classify(reports.subspan(first, std::min(batch, reports.size() - first)),
                       predictions);
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::println("{:.6f}", taken.count());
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
  } else if (words[0] == "time" && words.size() == 5) {
    time_rounds(model, reports, std::stoul(words[3]), std::stoul(words[4]));
  } else {
    throw UsageError("give time MODEL REPORTS BATCH ROUNDS");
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
