// The normalisation rules that a SentencePiece model carries, applied as Hugging Face applies them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan::nlp {

class CharacterMap {
 public:
  // `rules` is a "precompiled_charsmap": the size of a double-array trie, the trie, and the
  // replacements. Empty rules change nothing. Throws InputError, without a place, if they are cut.
  explicit CharacterMap(std::string rules);

  // Valid UTF-8, in which all white space is ' '.
  [[nodiscard]] std::string apply(std::string_view text) const;

  [[nodiscard]] const std::string& rules() const { return rules_; }

 private:
  [[nodiscard]] std::optional<std::string_view> replacement(std::string_view text) const;
  void append_cluster(std::string_view cluster, std::string& out) const;
  void append_unicode(std::string_view stretch, std::string& out) const;

  std::string rules_;
  std::vector<std::uint32_t> trie_;
  std::string replacements_;  // Each ends in a zero.
};

}  // namespace clotscan::nlp
