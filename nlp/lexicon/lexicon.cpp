#include "nlp/lexicon/lexicon.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <ranges>
#include <set>
#include <utility>

#include "corpora/error.h"

namespace clotscan::nlp {
namespace {

constexpr std::uintmax_t largest_file = 16 << 20;
constexpr std::size_t most_nodes = 2'000'000;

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

std::string without_comments(std::string_view content) {
  std::string entries;
  for (const auto part : std::views::split(content, '\n')) {
    const std::string_view line(part.begin(), part.end());
    const std::size_t first = line.find_first_not_of(" \t\xEF\xBB\xBF");
    if (first != line.npos && line[first] != '#') entries.append(line) += '\n';
  }
  return entries;
}

class Lexicon::Builder {
 public:
  explicit Builder(Lexicon& lexicon) : lexicon_(lexicon), nodes_(lexicon.nodes_) {}

  void add_file(std::string_view name, std::string_view content, bool from_site) {
    // A site's file and the copy that a model or a workspace stores must have one version.
    const std::uint64_t hash =
        from_site ? token_hash(without_comments(content)) : token_hash(content);
    lexicon_.checksum_ = edge(lexicon_.checksum_ >> 32, hash >> 32);
    for (const PhraseGroup& group : parse_lexicon(name, content)) {
      const Meaning& meaning = lexicon_.meanings_.emplace_back(group.meaning);
      for (const auto& [text, line] : group.phrases) {
        phrase_.assign(text);
        std::string_view problem = check_phrase();
        if (problem.empty()) {
          problem = group.word_classes != 0 ? add_word(group.word_classes)
                                            : add_phrase(meaning, from_site);
        }
        if (!problem.empty()) throw InputError("{}, line {}: {}", name, line, problem);
      }
    }
  }

  void finish() {
    std::ranges::stable_sort(telling_phrases_, {}, &std::vector<Node>::size);
    for (const std::vector<Node>& words : telling_phrases_) set_alert(words);
    // Last, so that a real word is never taken for the misspelling of another.
    for (const std::string& spelling : often_misspelled_) add_misspellings(spelling);
  }

 private:
  // These return what is wrong with the entry, if anything.
  [[nodiscard]] std::string_view check_phrase() const {
    if (std::ranges::count(phrase_.tokens(), TokenKind::damaged, &Token::kind) > 0) {
      return "the text is not UTF-8; save the file as UTF-8";
    }
    return nodes_.size() > most_nodes ? "the lexicons hold too many phrases; shorten them" : "";
  }

  std::string_view add_word(std::uint8_t classes) {
    if (phrase_.tokens().size() != 1)
      return "a list of words takes single words, with spaces between";
    const Token& token = phrase_.tokens().front();
    const Node word = intern(token);
    listed_.insert(word);
    nodes_[word].classes |= classes == WordClass::foreign ? classes : classes | WordClass::english;
    if ((classes & WordClass::misspelled) != 0)
      often_misspelled_.emplace_back(phrase_.spelling(token));
    return {};
  }

  std::string_view add_phrase(const Meaning& meaning, bool from_site) {
    std::vector<Node> words;
    Node node = 0;
    for (const Token& token : phrase_.tokens()) {
      // A report's own full stops are gone by the time that phrases are matched.
      if (phrase_.spelling(token) == ".") continue;
      const Node word = intern(token);
      if (token.kind != TokenKind::mark) words.push_back(word);
      if (token.kind == TokenKind::word) nodes_[word].classes |= WordClass::english;
      if (node != 0) nodes_[node].followers |= bit(word);
      node = node == 0 ? word : intern(lexicon_.edges_, edge(node, word));
    }
    if (node == 0) return "the phrase has no word in it; remove it";
    if (meaning.cues.has(needed_for_a_finding)) {
      if (words.empty()) return "a clot needs a word, not only marks";
      telling_phrases_.push_back(std::move(words));
    }

    const Meaning*& known = nodes_[node].meaning;
    if ((from_site && from_site_.insert(node).second) || known == nullptr) {
      known = &meaning;
    } else if (known != &meaning) {
      Meaning& both = lexicon_.meanings_.emplace_back(*known);
      if (!merge(both, meaning)) return "the phrase already has another value; keep one";
      known = &both;
    }
    return {};
  }

  Node intern(const Token& token) { return intern(lexicon_.words_, token.hash); }

  Node intern(HashIndex& index, std::uint64_t key) {
    if (const Node known = index.find(key); known != 0) return known;
    const auto node = static_cast<Node>(nodes_.size());
    index.insert(key, node);
    nodes_.emplace_back();
    return node;
  }

  // Takes the two rarest neighbours in the phrase, unless one of its words alerts on its own.
  void set_alert(const std::vector<Node>& words) {
    const auto alerts_alone = [&](Node word) { return (nodes_[word].alerts & 1) != 0; };
    if (words.size() == 1) nodes_[words.front()].alerts |= 1;
    if (std::ranges::any_of(words, alerts_alone)) return;
    const auto commonness = [&](Node word) {
      return (nodes_[word].meaning != nullptr ? 1 : 0) + (listed_.contains(word) ? 1 : 0);
    };
    const std::size_t second = std::ranges::min(
        std::views::iota(std::size_t{1}, words.size()), {},
        [&](std::size_t at) { return commonness(words[at - 1]) + commonness(words[at]); });
    std::uint64_t& shared = nodes_[words[second]].alerts;
    if (shared == 0) shared = 2ULL << (alert_count_++ % 63);
    nodes_[words[second - 1]].arms |= shared;
  }

  // Every spelling with one letter dropped, added, changed or swapped with its neighbour.
  void add_misspellings(const std::string& spelling) {
    const Node right = lexicon_.words_.find(token_hash(spelling));
    const auto add = [&](const std::string& wrong) {
      const std::uint64_t hash = token_hash(wrong);
      if (lexicon_.words_.find(hash) == 0) lexicon_.words_.insert(hash, right);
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

  Lexicon& lexicon_;
  std::vector<Entry>& nodes_;
  TokenizedText phrase_;
  std::size_t alert_count_ = 0;
  std::set<Node> from_site_;
  std::set<Node> listed_;  // In a list of words.
  std::vector<std::vector<Node>> telling_phrases_;
  std::vector<std::string> often_misspelled_;
};

Lexicon::Lexicon(std::span<const std::string> site_texts,
                 std::span<const std::filesystem::path> site_files) {
  Builder builder(*this);
  for (const EmbeddedFile& file : built_in_lexicons())
    builder.add_file(file.name, file.content, false);
  for (const std::string& text : site_texts) builder.add_file("a stored lexicon", text, true);
  for (const auto& path : site_files) builder.add_file(path.string(), read_site_file(path), true);
  builder.finish();
}

std::string Lexicon::version() const { return fmt::format("{:08x}", checksum_ >> 32); }

}  // namespace clotscan::nlp
