// Runs BERT as peer_bert.py does, and prints the same JSON:
//
//   bert_timer time int8|fp32 FOLDER REPORTS BATCH
//   bert_timer states CHECKPOINT REPORTS
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "corpora/parallel.h"
#include "corpora/table/table_reader.h"
#include "models/neural/bert/scorer.h"
#include "models/neural/bert/transformer.h"
#include "models/neural/checkpoint/checkpoint.h"

namespace clotscan::models::neural {
namespace {

constexpr Windowing as_the_peers{.tokens = 256, .cut = true};

std::vector<std::string> read_texts(const std::string& path) {
  TableReader table(path, {.needed = {"text"}});
  const std::size_t column = table.find("text").value_or(0);
  std::vector<std::string> texts;
  while (table.next()) texts.emplace_back(table.row()[column]);
  return texts;
}

std::vector<float> read_floats(const std::filesystem::path& path) {
  std::vector<float> values(std::filesystem::file_size(path) / sizeof(float));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(values.data()),
            static_cast<std::streamsize>(values.size() * sizeof(float)));
  return values;
}

std::unique_ptr<const Scorer> open_scorer(const std::filesystem::path& folder, bool int8) {
  auto [config, weights, encoder] = read_checkpoint(folder);
  const std::vector<float> bias = read_floats(folder / "classifier.bias");
  weights["classifier.bias"] = {{bias.size()}, bias};
  weights["classifier.weight"] = {{bias.size(), config.hidden},
                                  read_floats(folder / "classifier.weight")};
  return bert_scorer({config, std::move(weights), encoder, as_the_peers, int8});
}

void time_scorer(const Scorer& scorer, std::span<const std::string> texts, std::size_t batch_size) {
  const auto batch = scorer.batch();
  batch->set_threads(available_threads());
  std::vector<std::size_t> answers;
  const auto start = std::chrono::steady_clock::now();
  while (answers.size() < texts.size()) {
    const std::size_t count = std::min(batch_size, texts.size() - answers.size());
    for (const std::string& text : texts.subspan(answers.size(), count)) batch->add({text, {}, {}});
    const learners::Probabilities rows = batch->finish();
    for (std::size_t i = 0; i < count; ++i) answers.push_back(learners::most_probable(rows.row(i)));
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::println(R"({{"seconds": {}, "answers": {}}})", taken.count(), answers);
}

void print_states(const Checkpoint& checkpoint, std::span<const std::string> texts) {
  const Transformer transformer(checkpoint.config, checkpoint.weights, Precision::fp32);
  std::vector<std::vector<float>> states;
  for (const std::string& text : texts) {
    states.push_back(transformer.first_states(
        split_into_windows(text, *checkpoint.encoder, as_the_peers), available_threads()));
  }
  fmt::println("{}", states);
}

int run(const std::vector<std::string>& words) {
  if (words.size() == 5 && words[0] == "time") {
    time_scorer(*open_scorer(words[2], words[1] == "int8"), read_texts(words[3]),
                std::stoul(words[4]));
  } else if (words.size() == 3 && words[0] == "states") {
    print_states(read_checkpoint(find_checkpoint(words[1])), read_texts(words[2]));
  } else {
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace clotscan::models::neural

int main(int argc, char** argv) try {
  return clotscan::models::neural::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
