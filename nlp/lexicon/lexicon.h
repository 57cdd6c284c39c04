// The words and phrases that the reader knows, compiled for matching.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "corpora/embedded_file.h"
#include "nlp/lexicon/hash_index.h"
#include "nlp/lexicon/lexicon_file.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::nlp {

std::span<const EmbeddedFile> built_in_lexicons();

// Throws InputError if it cannot be read, or is too large.
std::string read_site_file(const std::filesystem::path& path);
std::string without_comments(std::string_view content);

// A report with none of these cues can have no finding.
inline constexpr CueSet needed_for_a_finding{Cue::thrombus, Cue::embolus,   Cue::sign,
                                             Cue::web,      Cue::lung_term, Cue::compressible,
                                             Cue::vte_exam};

// Phrases form a trie over words. Each word has a node of its own, from which its phrases start.
class Lexicon {
 public:
  using Node = std::uint32_t;  // 0: no phrase begins like this.

  // The built-in phrases, and then a site's, whose meanings replace the built-in ones.
  // Throws InputError for a wrong entry.
  Lexicon(std::span<const std::string> site_texts,
          std::span<const std::filesystem::path> site_files);
  Lexicon(const Lexicon&) = delete;
  Lexicon& operator=(const Lexicon&) = delete;

  [[nodiscard]] Node word(const Token& token) const { return words_.find(token.hash); }
  [[nodiscard]] Node next(Node prefix, Node word) const {
    return may_follow(prefix, word) ? edges_.find(edge(prefix, word)) : 0;
  }
  // Quicker than next(), and true whenever that finds a node.
  [[nodiscard]] bool may_follow(Node prefix, Node word) const {
    return (nodes_[prefix].followers & bit(word)) != 0;
  }

  // WordClass bits, of a word's node.
  [[nodiscard]] std::uint8_t classes(Node word) const { return nodes_[word].classes; }
  // Null unless the words that lead to the node are a whole phrase.
  [[nodiscard]] const Meaning* meaning(Node node) const { return nodes_[node].meaning; }

  // A quick test that never misses. Every phrase with a cue of `needed_for_a_finding` has a word
  // whose `alerts` share a bit with the `arms` of the word before it, if marks are skipped.
  [[nodiscard]] std::uint64_t arms(Node word) const { return nodes_[word].arms; }
  [[nodiscard]] std::uint64_t alerts(Node word) const { return nodes_[word].alerts; }

  [[nodiscard]] std::string version() const;

 private:
  static std::uint64_t edge(Node prefix, Node word) {
    const std::uint64_t mixed = (std::uint64_t{prefix} << 32 | word) * 0x9E3779B97F4A7C15;
    return (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93;
  }

  // Unknown words get none.
  static std::uint64_t bit(Node word) { return std::uint64_t{word != 0} << (word % 64); }

  struct Entry {
    const Meaning* meaning = nullptr;
    std::uint64_t followers = 0;  // The bit() of each word that continues a phrase from here.
    std::uint64_t arms = 1;       // Every word arms a phrase that is a single word.
    std::uint64_t alerts = 0;
    std::uint8_t classes = 0;
  };

  class Builder;

  HashIndex words_;
  HashIndex edges_;
  std::vector<Entry> nodes_{1};
  std::deque<Meaning> meanings_;
  std::uint64_t checksum_ = 0;
};

}  // namespace clotscan::nlp
