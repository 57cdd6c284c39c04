#include "embeddings/census.h"

#include <algorithm>
#include <bit>
#include <optional>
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

void for_each_run(std::span<const Word> words, std::size_t length, const auto& visit) {
  for (std::size_t start = 0; start + length <= words.size(); ++start) {
    Word term = words[start];
    for (std::size_t i = 1; i < length; ++i) term = join(term, words[start + i]);
    visit(term);
  }
}

// Most distinct n-grams occur once or twice, and a tally for each would outgrow the cache. A count
// in a byte that several terms may share is never too low, so it can rule those out.
class RoughCounts {
 public:
  RoughCounts(const Corpus& corpus, std::span<const std::size_t> texts, std::size_t length) {
    std::size_t words = 0;
    for (const std::size_t text : texts) words += corpus.words(text).size();
    counts_.resize(std::bit_ceil(words));
    for (const std::size_t text : texts) {
      for_each_run(corpus.words(text), length, [counts = std::span(counts_)](Word term) {
        std::uint8_t& count = counts[term & (counts.size() - 1)];
        count += count < most ? 1 : 0;
      });
    }
  }

  [[nodiscard]] bool is_below(Word term, std::size_t count) const {
    return counts_[term & (counts_.size() - 1)] < std::min(count, most);
  }

 private:
  static constexpr std::size_t most = 255;
  std::vector<std::uint8_t> counts_;
};

// Tallies the runs of `length` words in texts that are ordered by patient. It may pass over those
// that fewer than `min_patients` have.
std::vector<Tally> tally_runs(const Corpus& corpus, std::span<const std::size_t> texts,
                              std::size_t length, std::size_t min_patients) {
  std::optional<RoughCounts> rough;
  if (length > 1 && min_patients > 1) rough.emplace(corpus, texts, length);
  Vocabulary seen;
  std::vector<Tally> tallies;
  std::vector<bool> wording_seen(corpus.size());
  for (std::uint32_t place = 0; place < texts.size(); ++place) {
    const std::uint32_t patient = corpus.patient(texts[place]);
    const bool original = !wording_seen[corpus.wording(texts[place])];
    wording_seen[corpus.wording(texts[place])] = true;
    for_each_run(corpus.words(texts[place]), length, [&](Word term) {
      if (rough && rough->is_below(term, min_patients)) return;
      const std::uint32_t index = seen.add(term);
      if (index == tallies.size()) tallies.push_back({.term = term});
      Tally& tally = tallies[index];
      ++tally.occurrences;
      tally.texts += std::exchange(tally.last_text, place) != place ? 1 : 0;
      if (original) tally.patients += std::exchange(tally.last_patient, patient) != patient ? 1 : 0;
    });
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
    std::vector<Tally> tallies = tally_runs(corpus, by_patient, length, min_patients);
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
