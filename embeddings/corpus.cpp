#include "embeddings/corpus.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>

#include "corpora/clinical/identifier.h"
#include "corpora/parallel.h"
#include "corpora/splits.h"
#include "embeddings/vocabulary.h"

namespace clotscan::embeddings {
namespace {

// Unlike in join(words), no step waits for the one before.
Word fingerprint(std::span<const Word> words) {
  Word sum = 0;
  for (std::size_t i = 0; i < words.size(); ++i) sum += join(words[i] * ((2 * i) + 1), i);
  return sum;
}

std::vector<std::string_view> each(std::span<const Report> reports, std::string Report::* field) {
  std::vector<std::string_view> cells;
  cells.reserve(reports.size());
  for (const Report& report : reports) cells.emplace_back(report.*field);
  return cells;
}

}  // namespace

Corpus::Corpus(std::span<const Report> reports, Preprocessing preprocessing, std::size_t threads)
    : Corpus(each(reports, &Report::text), each(reports, &Report::patient_id), preprocessing,
             threads) {}

Corpus::Corpus(std::span<const std::string_view> texts, std::span<const std::string_view> patients,
               Preprocessing preprocessing, std::size_t threads)
    : preprocessing_(preprocessing), texts_(texts.size()) {
  constexpr std::size_t block_texts = 256;
  struct alignas(64) Scratch {
    nlp::TokenizedText text;
    WordSplitter splitter;
    std::vector<Word> block;
  };
  std::vector<Scratch> scratches(std::max<std::size_t>(threads, 1));
  std::vector<Word> fingerprints(size());
  blocks_.resize((size() + block_texts - 1) / block_texts);
  parallel_for(blocks_.size(), threads, [&](std::size_t block, std::size_t worker) {
    Scratch& scratch = scratches[worker];
    scratch.block.clear();
    for (std::size_t i = block * block_texts; i < std::min(size(), (block + 1) * block_texts);
         ++i) {
      scratch.text.assign(texts[i]);
      const std::span<const Word> words = scratch.splitter.split(scratch.text, preprocessing);
      texts_[i] = {.block = block, .start = scratch.block.size(), .count = words.size()};
      fingerprints[i] = fingerprint(words);
      scratch.block.insert(scratch.block.end(), words.begin(), words.end());
    }
    blocks_[block] = scratch.block;
  });

  Vocabulary wordings;
  std::unordered_map<std::string, std::uint32_t> first_of_patient;
  for (std::uint32_t i = 0; i < size(); ++i) {
    const std::string patient = patients.empty() ? "" : squeeze(id_key(patients[i]));
    texts_[i].patient =
        patient.empty() ? i : first_of_patient.try_emplace(patient, i).first->second;
    texts_[i].wording = wordings.add(fingerprints[i]);
  }
}

std::vector<std::size_t> Corpus::all() const {
  std::vector<std::size_t> texts(size());
  std::iota(texts.begin(), texts.end(), 0);
  return texts;
}

}  // namespace clotscan::embeddings
