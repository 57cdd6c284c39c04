#include "embeddings/census.h"

#include <algorithm>
#include <utility>

namespace clotscan::embeddings {
namespace {

constexpr std::uint32_t nobody = ~std::uint32_t{0};

struct Tally {
  Word term = 0;
  std::uint64_t occurrences = 0;
  std::uint32_t texts = 0;
  std::uint32_t patients = 0;
  std::uint32_t last_text = nobody;
  std::uint32_t last_patient = nobody;
};

// Tallies the runs of `length` words in texts that are ordered by patient. A run is no commoner
// than its start, so one whose start is not in `shorter` is passed over.
std::vector<Tally> tally_runs(const Corpus& corpus, std::span<const std::size_t> texts,
                              std::size_t length, const Vocabulary& shorter) {
  Vocabulary seen;
  std::vector<Tally> tallies;
  std::vector<bool> wording_seen(corpus.size());
  for (std::uint32_t place = 0; place < texts.size(); ++place) {
    const std::span<const Word> words = corpus.words(texts[place]);
    const std::uint32_t patient = corpus.patient(texts[place]);
    const bool original = !wording_seen[corpus.wording(texts[place])];
    wording_seen[corpus.wording(texts[place])] = true;
    for (std::size_t start = 0; start + length <= words.size(); ++start) {
      Word term = words[start];
      if (length > 1) {
        for (std::size_t i = 1; i + 1 < length; ++i) term = join(term, words[start + i]);
        if (shorter.find(term) == Vocabulary::absent) continue;
        term = join(term, words[start + length - 1]);
      }
      const std::uint32_t index = seen.add(term);
      if (index == tallies.size()) tallies.push_back({.term = term});
      Tally& tally = tallies[index];
      ++tally.occurrences;
      tally.texts += std::exchange(tally.last_text, place) != place ? 1 : 0;
      if (original) tally.patients += std::exchange(tally.last_patient, patient) != patient ? 1 : 0;
    }
  }
  return tallies;
}

}  // namespace

Census take_census(const Corpus& corpus, std::span<const std::size_t> texts, std::size_t ngrams,
                   std::size_t min_patients) {
  std::vector<std::size_t> by_patient(texts.begin(), texts.end());
  std::ranges::stable_sort(by_patient, {}, [&](std::size_t text) { return corpus.patient(text); });

  Census census;
  for (std::size_t length = 1; length <= ngrams; ++length) {
    std::vector<Tally> tallies = tally_runs(corpus, by_patient, length, census.vocabulary);
    std::erase_if(tallies, [&](const Tally& tally) { return tally.patients < min_patients; });
    std::ranges::sort(tallies, std::greater(),
                      [](const Tally& tally) { return std::pair(tally.occurrences, tally.term); });
    for (const Tally& tally : tallies) {
      if (census.vocabulary.add(tally.term) < census.texts.size()) continue;  // Hashes collided.
      census.occurrences.push_back(tally.occurrences);
      census.texts.push_back(tally.texts);
    }
  }
  return census;
}

}  // namespace clotscan::embeddings
