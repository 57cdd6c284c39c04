#include "corpora/demo/grammar.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "corpora/ascii.h"
#include "corpora/error.h"

namespace clotscan::demo {
namespace {

constexpr auto npos = std::string_view::npos;

// Removes and returns what stands before `position`, and drops the character there.
std::string_view take(std::string_view& text, std::size_t position) {
  const std::string_view head = text.substr(0, position);
  text.remove_prefix(position == npos ? text.size() : position + 1);
  return head;
}

std::size_t find_outside_braces(std::string_view text, char wanted) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == wanted && depth == 0) return i;
    depth += (text[i] == '{') - (text[i] == '}');
  }
  return npos;
}

std::string with_line_breaks(std::string_view escaped) {
  std::string text(escaped);
  for (auto at = text.find("\\n"); at != npos; at = text.find("\\n", at)) text.replace(at, 2, "\n");
  return text;
}

}  // namespace

struct Grammar::Expansion {
  const std::vector<Rule>& rules;
  TraitSet traits;
  Rng& rng;
  std::vector<std::optional<std::string>> drawn{rules.size()};
  std::string text;

  const Alternative& choose(const Rule& rule) {
    const auto suits = [&](const Alternative& alternative) {
      return (alternative.needs & ~traits) == 0 && (alternative.lacks & traits) == 0;
    };
    const auto count = std::ranges::count_if(rule.alternatives, suits);
    if (count == 0) throw InputError("no line of [{}] suits the traits", rule.name);
    auto skipped = rng.below(count);
    return *std::ranges::find_if(rule.alternatives, [&](const Alternative& alternative) {
      return suits(alternative) && skipped-- == 0;
    });
  }

  void append_rule(std::size_t index) {
    if (drawn[index]) {
      text += *drawn[index];
      return;
    }
    const std::size_t start = text.size();
    for (const Piece& piece : choose(rules[index]).pieces) append_piece(piece);
    if (rules[index].once) drawn[index] = text.substr(start);
  }

  void append_piece(const Piece& piece) {
    const std::size_t start = text.size();
    switch (piece.kind) {
      case Piece::Kind::text:
        text += piece.text;
        break;
      case Piece::Kind::number:
        text += std::to_string(piece.lowest + rng.below(piece.highest - piece.lowest + 1));
        break;
      case Piece::Kind::rule:
        append_rule(piece.rule);
        break;
      case Piece::Kind::capitalised_rule:
        append_rule(piece.rule);
        if (const auto first = text.find_first_not_of(' ', start); first != npos) {
          text[first] = to_upper(text[first]);
        }
        break;
    }
  }
};

Grammar::Grammar(std::span<const EmbeddedFile> files, std::vector<std::string_view> traits)
    : traits_(std::move(traits)) {
  if (traits_.size() > std::numeric_limits<TraitSet>::digits) throw InputError("too many traits");
  for (const EmbeddedFile& file : files) read(file);
  for (const Rule& rule : rules_) {
    if (rule.alternatives.empty()) throw InputError("[{}] has no lines", rule.name);
  }
}

std::string Grammar::expand(std::string_view rule, std::span<const std::string_view> traits,
                            Rng& rng, Given given) const {
  Expansion expansion{.rules = rules_, .traits = 0, .rng = rng};
  for (const std::string_view trait : traits) expansion.traits |= trait_bit(trait);
  for (const auto& [name, text] : given) expansion.drawn[find_rule(name)] = text;
  expansion.append_rule(find_rule(rule));
  return std::move(expansion.text);
}

std::size_t Grammar::find_rule(std::string_view name) const {
  const auto found = index_.find(name);
  if (found == index_.end()) throw InputError("there is no rule [{}]", name);
  return found->second;
}

void Grammar::read(const EmbeddedFile& file) {
  std::optional<std::size_t> rule;
  std::string_view rest = file.content;
  for (int number = 1; !rest.empty(); ++number) {
    std::string_view line = take(rest, rest.find('\n'));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      if (line.starts_with('[')) {
        rule = rule_index(std::string(take(line, line.find(']')).substr(1)));
        rules_[*rule].once = line == " once";
      } else if (rule) {
        Alternative alternative = parse_line(line);  // May move the rules.
        rules_[*rule].alternatives.push_back(std::move(alternative));
      } else {
        throw InputError("wording before the first [rule]");
      }
    } catch (const InputError& error) {
      throw InputError("{}, line {}: {}", file.name, number, error.what());
    }
  }
}

Grammar::Alternative Grammar::parse_line(std::string_view line) {
  Alternative alternative;
  while (line.starts_with('@')) {
    const std::string_view condition = take(line, line.find(' '));
    if (condition.starts_with("@!")) {
      alternative.lacks |= trait_bit(condition.substr(2));
    } else {
      alternative.needs |= trait_bit(condition.substr(1));
    }
  }
  alternative.pieces = parse_pieces(line);
  return alternative;
}

std::vector<Grammar::Piece> Grammar::parse_pieces(std::string_view text) {
  std::vector<Piece> pieces;
  while (!text.empty()) {
    const std::size_t open = text.find('{');
    pieces.push_back({.text = with_line_breaks(take(text, open))});
    if (open == npos) break;
    const std::size_t close = find_outside_braces(text, '}');
    if (close == npos) throw InputError("a brace is not closed");
    pieces.push_back(parse_braces(take(text, close)));
  }
  return pieces;
}

Grammar::Piece Grammar::parse_braces(std::string_view inside) {
  if (inside.empty()) throw InputError("empty braces");
  if (find_outside_braces(inside, '|') != npos) {
    Rule choice;
    for (std::size_t bar = 0; bar != npos;) {
      bar = find_outside_braces(inside, '|');
      choice.alternatives.push_back({.pieces = parse_pieces(take(inside, bar))});
    }
    rules_.push_back(std::move(choice));
    return {.kind = Piece::Kind::rule, .rule = rules_.size() - 1};
  }
  std::string name(inside);
  const char first = name.front();
  if (is_digit(first)) {
    return {.kind = Piece::Kind::number,
            .lowest = static_cast<unsigned>(std::stoul(name)),
            .highest = static_cast<unsigned>(std::stoul(name.substr(name.find('-') + 1)))};
  }
  name.front() = to_lower(first);
  return {.kind = is_upper(first) ? Piece::Kind::capitalised_rule : Piece::Kind::rule,
          .rule = rule_index(name)};
}

std::size_t Grammar::rule_index(const std::string& name) {
  const auto [entry, is_new] = index_.try_emplace(name, rules_.size());
  if (is_new) rules_.push_back({.name = name});
  return entry->second;
}

Grammar::TraitSet Grammar::trait_bit(std::string_view trait) const {
  const auto found = std::ranges::find(traits_, trait);
  if (found == traits_.end()) throw InputError("unknown trait '{}'", trait);
  return TraitSet{1} << (found - traits_.begin());
}

}  // namespace clotscan::demo
