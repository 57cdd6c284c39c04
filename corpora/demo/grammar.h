// Expands rules of wording into text. A rule is a [name] and its alternatives, one to a line:
//
//   [finding]
//   {There is|We see} a {3-9} mm {lesion}.\n     a choice, a number, another rule, a line break
//   @left @!korean {Lesion} on the left.         needs one trait and lacks another; a capital
//
//   [lesion] once                                drawn once, then the same throughout the text
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpora/embedded_file.h"
#include "corpora/rng.h"

namespace clotscan::demo {

class Grammar {
 public:
  // `traits` names all that a line may ask for. Throws InputError for a wrong line.
  Grammar(std::span<const EmbeddedFile> files, std::vector<std::string_view> traits);

  // Rules by name, and the texts that stand for them.
  using Given = std::span<const std::pair<std::string_view, std::string>>;

  // Throws InputError when no alternative of a rule suits the traits.
  [[nodiscard]] std::string expand(std::string_view rule, std::span<const std::string_view> traits,
                                   Rng& rng, Given given = {}) const;

 private:
  using TraitSet = std::uint64_t;

  struct Piece {
    enum class Kind : std::uint8_t { text, rule, capitalised_rule, number };
    Kind kind = Kind::text;
    std::string text;
    std::size_t rule = 0;
    unsigned lowest = 0;
    unsigned highest = 0;
  };
  struct Alternative {
    TraitSet needs = 0;
    TraitSet lacks = 0;
    std::vector<Piece> pieces;
  };
  struct Rule {
    std::string name;
    bool once = false;
    std::vector<Alternative> alternatives;
  };
  struct Expansion;

  void read(const EmbeddedFile& file);
  Alternative parse_line(std::string_view line);
  std::vector<Piece> parse_pieces(std::string_view text);
  Piece parse_braces(std::string_view inside);
  std::size_t rule_index(const std::string& name);
  [[nodiscard]] std::size_t find_rule(std::string_view name) const;
  [[nodiscard]] TraitSet trait_bit(std::string_view trait) const;

  std::vector<std::string_view> traits_;
  std::vector<Rule> rules_;
  std::map<std::string, std::size_t, std::less<>> index_;
};

}  // namespace clotscan::demo
