#include "nlp/lexicon/lexicon.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "corpora/error.h"

namespace clotscan::nlp {
namespace {

constexpr std::uintmax_t largest_file = 16 << 20;
constexpr std::size_t most_nodes = 2'000'000;

std::string read_site_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  if (error || !file) {
    throw InputError("{}: cannot read the lexicon; check the path given to --lexicon",
                     path.string());
  }
  if (size > largest_file) {
    throw InputError("{}: a lexicon may have {} MB; split it", path.string(), largest_file >> 20);
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

// Adds `added` to `known`. False when they give one attribute two values.
bool merge(Meaning& known, const Meaning& added) {
  const auto take = [&]<typename Value>(Value Meaning::* attribute) {
    const Value unset = Meaning{}.*attribute;
    if (known.*attribute == unset) known.*attribute = added.*attribute;
    return added.*attribute == unset || added.*attribute == known.*attribute;
  };
  known.cues |= added.cues;
  return take(&Meaning::vessel) && take(&Meaning::side) && take(&Meaning::acuity) &&
         take(&Meaning::change) && take(&Meaning::section);
}

}  // namespace

Lexicon::Lexicon(std::span<const std::filesystem::path> site_files) {
  for (const EmbeddedFile& file : built_in_lexicons()) add_file(file.name, file.content, false);
  for (const auto& path : site_files) add_file(path.string(), read_site_file(path), true);
  // Last, so that a real word is never taken for the misspelling of another.
  for (const std::string& spelling : often_misspelled_) add_misspellings(spelling);
}

std::string Lexicon::version() const { return fmt::format("{:08x}", checksum_ >> 32); }

void Lexicon::add_file(std::string_view name, std::string_view content, bool from_site) {
  checksum_ = edge(checksum_ >> 32, token_hash(content) >> 32);
  TokenizedText phrase;
  for (const PhraseGroup& group : parse_lexicon(name, content)) {
    const auto group_meaning = static_cast<std::uint32_t>(meanings_.size());
    meanings_.push_back(group.meaning);
    for (const auto& [text, line] : group.phrases) {
      const auto fail = [&](std::string_view problem) {
        throw InputError("{}, line {}: {}", name, line, problem);
      };
      phrase.assign(text);
      const auto tokens = phrase.tokens();
      if (std::ranges::count(tokens, TokenKind::damaged, &Token::kind) > 0) {
        fail("the text is not UTF-8; save the file as UTF-8");
      }
      if (nodes_.size() > most_nodes) fail("the lexicons hold too many phrases; shorten them");

      if (group.word_classes != 0) {
        if (tokens.size() != 1) fail("a list of words takes single words, with spaces between");
        intern(tokens.front().hash).classes |= group.word_classes;
        if ((group.word_classes & WordClass::misspelled) != 0) often_misspelled_.push_back(text);
        continue;
      }
      const Node node = add_phrase(phrase);
      if (node == 0) fail("the phrase has no word in it; remove it");
      Entry& entry = nodes_[node];
      if (entry.meaning == 0 || entry.from_site != from_site) {
        entry.meaning = group_meaning;
      } else if (entry.meaning != group_meaning) {
        Meaning both = meanings_[entry.meaning];
        if (!merge(both, group.meaning)) fail("the phrase already has another value; keep one");
        entry.meaning = static_cast<std::uint32_t>(meanings_.size());
        meanings_.push_back(both);
      }
      entry.from_site = from_site;
    }
  }
}

Lexicon::Word& Lexicon::intern(std::uint64_t hash) {
  Word& known = words_[hash];
  if (known.node == 0) {
    known.node = static_cast<Node>(nodes_.size());
    nodes_.emplace_back();
  }
  return known;
}

Lexicon::Node Lexicon::add_phrase(const TokenizedText& phrase) {
  Node node = 0;
  for (const Token& token : phrase.tokens()) {
    // A report's own full stops are gone by the time that phrases are matched.
    if (phrase.spelling(token) == ".") continue;
    Word& known = intern(token.hash);
    if (token.kind == TokenKind::word) known.classes |= WordClass::english;
    if (node == 0) {
      node = known.node;
      continue;
    }
    nodes_[node].continues = true;
    Node& child = edges_[edge(node, known.node)];
    if (child == 0) {
      child = static_cast<Node>(nodes_.size());
      nodes_.emplace_back();
    }
    node = child;
  }
  return node;
}

// Every spelling with one letter dropped, added, changed or swapped with its neighbour.
void Lexicon::add_misspellings(const std::string& spelling) {
  const Word right = words_.find(token_hash(spelling));
  const auto add = [&](const std::string& wrong) {
    Word& known = words_[token_hash(wrong)];
    if (known.node == 0) known = right;
  };
  for (std::size_t at = 0; at <= spelling.size(); ++at) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      add(std::string(spelling).insert(at, 1, letter));
      add(std::string(spelling).replace(at, 1, 1, letter));
    }
    add(std::string(spelling).erase(at, 1));
    if (at + 1 < spelling.size()) {
      std::string swapped = spelling;
      std::swap(swapped[at], swapped[at + 1]);
      add(swapped);
    }
  }
}

}  // namespace clotscan::nlp
