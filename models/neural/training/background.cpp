#include "models/neural/training/background.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "embeddings/corpus.h"

namespace clotscan::models::neural {
namespace {

// For each word, how many of the texts have it.
using Counts = std::map<embeddings::Word, double>;

// The part of the Kullback-Leibler divergence that comes from words commoner in the class.
double distinctiveness(const Counts& own, double own_texts, const Counts& all, double all_texts) {
  double sum = 0;
  for (const auto& [word, count] : own) {
    const double inside = count / own_texts;
    const double outside = (all.at(word) - count + 0.5) / (all_texts - own_texts + 1);
    // A word met once is as likely a name or a slip.
    if (count > 1 && inside > outside) sum += inside * std::log(inside / outside);
  }
  return sum;
}

}  // namespace

std::size_t find_background(const Lessons& lessons, std::size_t threads) {
  std::vector<std::string_view> texts;
  for (const std::size_t i : lessons.taught) texts.emplace_back(lessons.reports[i].text);
  const embeddings::Corpus corpus(texts, {}, {}, threads);

  std::vector<Counts> counts(lessons.targets.class_count);
  std::vector<double> sizes(counts.size());
  Counts all;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::size_t label = learners::most_probable(lessons.targets.row(i));
    ++sizes[label];
    const auto words = corpus.words(i);
    for (const embeddings::Word word : std::set(words.begin(), words.end())) {
      ++counts[label][word];
      ++all[word];
    }
  }

  // A class of a few reports repeats few words, and would seem the plainest.
  const double large_enough = std::ranges::max(sizes) / 20;
  std::vector<double> scores(counts.size(), std::numeric_limits<double>::infinity());
  for (std::size_t label = 0; label < counts.size(); ++label) {
    if (sizes[label] < large_enough) continue;
    scores[label] =
        distinctiveness(counts[label], sizes[label], all, static_cast<double>(texts.size()));
  }
  return static_cast<std::size_t>(std::ranges::min_element(scores) - scores.begin());
}

}  // namespace clotscan::models::neural
