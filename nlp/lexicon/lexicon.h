// The words and phrases that the reader knows, compiled for matching.
#pragma once

#include <cstdint>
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

// Phrases form a trie over words. Each word has a node of its own, from which its phrases start.
class Lexicon {
 public:
  using Node = std::uint32_t;  // 0: no phrase begins like this.

  struct Word {
    Node node = 0;
    std::uint8_t classes = 0;  // WordClass bits.
  };

  struct Prefix {
    const Meaning* meaning;  // Null unless the words so far are a whole phrase.
    bool continues;
  };

  // The built-in phrases, and then a site's, whose meanings replace the built-in ones.
  // Throws InputError for a wrong entry.
  explicit Lexicon(std::span<const std::filesystem::path> site_files);

  [[nodiscard]] Word word(const Token& token) const { return words_.find(token.hash); }
  [[nodiscard]] Node next(Node prefix, Node word) const { return edges_.find(edge(prefix, word)); }
  [[nodiscard]] Prefix prefix(Node node) const {
    const Entry entry = nodes_[node];
    return {entry.meaning == 0 ? nullptr : &meanings_[entry.meaning], entry.continues};
  }

  [[nodiscard]] std::string version() const;

 private:
  struct Entry {
    std::uint32_t meaning = 0;
    bool continues = false;
    bool from_site = false;
  };

  static std::uint64_t edge(Node prefix, Node word) {
    return (std::uint64_t{prefix} << 32 | word) * 0x9E3779B97F4A7C15;
  }

  void add_file(std::string_view name, std::string_view content, bool from_site);
  Word& intern(std::uint64_t hash);
  Node add_phrase(const TokenizedText& phrase);
  void add_misspellings(const std::string& spelling);

  HashIndex<Word> words_;
  HashIndex<Node> edges_;
  std::vector<Entry> nodes_{1};
  std::vector<Meaning> meanings_{1};
  std::vector<std::string> often_misspelled_;
  std::uint64_t checksum_ = 0;
};

}  // namespace clotscan::nlp
