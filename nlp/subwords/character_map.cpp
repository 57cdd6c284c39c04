#include "nlp/subwords/character_map.h"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <memory>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"

namespace clotscan::nlp {
namespace {

// A cell of the trie, as the Darts-clone library packs it.
constexpr std::uint32_t label_of(std::uint32_t cell) { return cell & 0x800000FF; }
constexpr std::uint32_t offset_of(std::uint32_t cell) {
  return cell >> 10 << ((cell & 0x200) >> 6);
}
constexpr bool has_leaf(std::uint32_t cell) { return (cell & 0x100) != 0; }
constexpr std::uint32_t value_of(std::uint32_t leaf) { return leaf & 0x7FFFFFFF; }

constexpr std::size_t longest_replacement = 64;
constexpr std::size_t longest_whole_cluster = 5;

std::unique_ptr<icu::BreakIterator> cluster_breaks() {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  if (U_FAILURE(status) != 0) throw Error("ICU failed: {}", u_errorName(status));
  return breaks;
}

void for_each_character(std::string_view text, const auto& visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start = end;
    UChar32 c = 0;
    U8_NEXT(bytes, end, text.size(), c);
    visit(c, text.substr(start, end - start));
  }
}

void append_spaced(std::string_view text, std::string& out) {
  for_each_character(text, [&](UChar32 c, std::string_view bytes) {
    out += c < 0 || u_isUWhiteSpace(c) != 0 ? " " : bytes;
  });
}

}  // namespace

CharacterMap::CharacterMap(std::string rules) : rules_(std::move(rules)) {
  if (rules_.empty()) return;
  std::uint32_t size = 0;
  rules_.copy(reinterpret_cast<char*>(&size), sizeof size);
  if (sizeof size + size > rules_.size()) throw InputError("the normalisation rules are cut short");
  trie_.resize(size / sizeof(std::uint32_t));
  rules_.copy(reinterpret_cast<char*>(trie_.data()), trie_.size() * sizeof size, sizeof size);
  replacements_ = rules_.substr(sizeof size + size);
}

// That of the shortest beginning of `text` that has one.
std::optional<std::string_view> CharacterMap::replacement(std::string_view text) const {
  if (trie_.empty()) return std::nullopt;
  std::size_t at = offset_of(trie_[0]);
  for (const unsigned char byte : text) {
    at ^= byte;
    if (byte == 0 || at >= trie_.size() || label_of(trie_[at]) != byte) break;
    const std::uint32_t cell = trie_[at];
    at ^= offset_of(cell);
    if (!has_leaf(cell)) continue;
    if (at >= trie_.size() || value_of(trie_[at]) > replacements_.size()) break;
    const auto found =
        std::string_view(replacements_).substr(value_of(trie_[at]), longest_replacement);
    return found.substr(0, found.find('\0'));
  }
  return std::nullopt;
}

// A short cluster is replaced as one, and any other a character at a time.
void CharacterMap::append_cluster(std::string_view cluster, std::string& out) const {
  if (cluster.size() <= longest_whole_cluster) {
    if (const auto whole = replacement(cluster)) return append_spaced(*whole, out);
  }
  for_each_character(cluster, [&](UChar32, std::string_view character) {
    append_spaced(replacement(character).value_or(character), out);
  });
}

void CharacterMap::append_unicode(std::string_view stretch, std::string& out) const {
  thread_local const std::unique_ptr<icu::BreakIterator> breaks = cluster_breaks();
  const auto text = icu::UnicodeString::fromUTF8(stretch);
  breaks->setText(text);
  std::string cluster;
  for (std::int32_t start = 0; start < text.length();) {
    const std::int32_t end = breaks->next();
    cluster.clear();
    append_cluster(text.tempSubStringBetween(start, end).toUTF8String(cluster), out);
    start = end;
  }
}

std::string CharacterMap::apply(std::string_view text) const {
  std::string out;
  out.reserve(text.size());
  for (std::size_t start = 0; start < text.size();) {
    // No cluster that matters spans two ASCII characters.
    std::size_t end = start + 1;
    while (end < text.size() && !(is_ascii(text[end - 1]) && is_ascii(text[end]))) ++end;
    const std::string_view stretch = text.substr(start, end - start);
    if (stretch.size() == 1 && is_ascii(stretch[0])) {
      append_spaced(replacement(stretch).value_or(stretch), out);
    } else {
      append_unicode(stretch, out);
    }
    start = end;
  }
  return out;
}

}  // namespace clotscan::nlp
