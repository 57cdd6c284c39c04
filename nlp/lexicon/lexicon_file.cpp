#include "nlp/lexicon/lexicon_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "corpora/ascii.h"
#include "corpora/error.h"
#include "corpora/table/cell_text.h"

namespace clotscan::nlp {
namespace {

constexpr std::size_t most_variants = 10'000;  // Of one entry.
constexpr std::size_t longest_entry = 2'000;   // In bytes.
constexpr int deepest_nesting = 8;

enum class Argument : std::uint8_t {
  nothing,
  vessel,
  optional_vessel,
  side,
  acuity,
  change,
  section
};

#define CLOTSCAN_CUE_NAME(name, argument) std::string_view(#name),
constexpr std::array cue_names{CLOTSCAN_CUES(CLOTSCAN_CUE_NAME)};
#define CLOTSCAN_CUE_ARGUMENT(name, argument) Argument::argument,
constexpr std::array cue_arguments{CLOTSCAN_CUES(CLOTSCAN_CUE_ARGUMENT)};

// In the order of WordClass's bits.
constexpr auto word_class_names = std::to_array<std::string_view>(
    {"english", "foreign", "connective", "opener", "leading_abbreviation", "trailing_abbreviation",
     "misspelled"});

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.push_back(trim({part.begin(), part.end()}));
  }
  return parts;
}

class Parser {
 public:
  explicit Parser(std::string_view name) : name_(name) {}

  std::vector<PhraseGroup> parse(std::string_view content) {
    if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
    for (const std::string_view line : split(content, '\n')) {
      ++line_;
      if (line.empty() || line.front() == '#') continue;
      if (line.size() > longest_entry) fail("the line is too long; put each phrase on its own");
      if (line.front() == '[') {
        parse_heading(line);
      } else {
        parse_phrases(line);
      }
    }
    return std::move(groups_);
  }

 private:
  using Variants = std::vector<std::string>;

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError("{}, line {}: {}", name_, line_, problem);
  }

  [[nodiscard]] std::size_t choose(std::string_view what, std::string_view given,
                                   std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, given);
    if (found != names.end()) return found - names.begin();
    fail(fmt::format("unknown or missing {}; use one of {}", what, fmt::join(names, ", ")));
  }

  template <typename Enum>
  [[nodiscard]] Enum choose(std::string_view what, std::string_view given, Enum first,
                            Enum last) const {
    std::vector<std::string_view> names;
    for (int value = static_cast<int>(first); value <= static_cast<int>(last); ++value) {
      names.push_back(name(static_cast<Enum>(value)));
    }
    return static_cast<Enum>(static_cast<std::size_t>(first) + choose(what, given, names));
  }

  void parse_heading(std::string_view line) {
    if (line.back() != ']') fail("a heading must end in ]; for a phrase, write \\[");
    const std::string heading = lowered(std::string(line.substr(1, line.size() - 2)));
    PhraseGroup& group = groups_.emplace_back();
    for (const std::string_view part : split(heading, '+')) {
      const std::string_view kind = part.substr(0, part.find(' '));
      const std::string_view value = trim(part.substr(kind.size()));
      if (kind == "words") {
        group.word_classes |= 1U << choose("word class", value, word_class_names);
      } else {
        add_cue(kind, value, group.meaning);
      }
    }
    if (heading.empty()) fail("the heading is empty; write a cue in it, such as [thrombus]");
    if (group.word_classes != 0 && !group.meaning.cues.empty()) {
      fail("a list of words takes no cue; give each its own heading");
    }
  }

  void add_cue(std::string_view kind, std::string_view value, Meaning& meaning) const {
    const std::size_t cue = choose("cue", kind, cue_names);
    meaning.cues |= static_cast<Cue>(cue);
    switch (cue_arguments[cue]) {
      case Argument::nothing:
        if (!value.empty()) fail(fmt::format("{} takes no value; join cues with +", kind));
        break;
      case Argument::optional_vessel:
        if (value.empty()) break;
        [[fallthrough]];
      case Argument::vessel:
        meaning.vessel = choose("vessel", value, Vessel::pulmonary, Vessel::other_vein);
        break;
      case Argument::side:
        meaning.side = choose("side", value, Side::left, Side::bilateral);
        break;
      case Argument::acuity:
        meaning.acuity = choose("acuity", value, Acuity::acute, Acuity::acute_on_chronic);
        break;
      case Argument::change:
        meaning.change = choose("change", value, Change::new_onset, Change::resolved);
        break;
      case Argument::section:
        meaning.section = choose("section", value, Section::findings, Section::background);
        break;
    }
  }

  void parse_phrases(std::string_view line) {
    if (groups_.empty()) fail("a phrase needs a heading above it, such as [thrombus]");
    PhraseGroup& group = groups_.back();
    const auto entries = group.word_classes != 0 ? split(line, ' ') : std::vector{line};
    for (std::string_view rest : entries) {
      if (rest.empty()) continue;
      Variants variants = alternatives(rest, 0);
      if (!rest.empty()) fail("a ) has no (; for the character itself, write \\)");
      for (std::string& text : variants) {
        if (trim(text).empty()) fail("the phrase can be empty; remove a | or a ?");
        group.phrases.push_back({std::move(text), line_});
      }
    }
  }

  // alternatives = sequence ("|" sequence)*
  Variants alternatives(std::string_view& rest, int depth) const {
    if (depth > deepest_nesting) fail("brackets nest too deeply; split the entry");
    Variants all = sequence(rest, depth);
    while (rest.starts_with('|')) {
      rest.remove_prefix(1);
      std::ranges::move(sequence(rest, depth), std::back_inserter(all));
      check_count(all.size());
    }
    for (std::string& variant : all) variant = std::string(trim(variant));
    return all;
  }

  // sequence = (character | "\" character | "-" | "(" alternatives ")" "?"?)*
  Variants sequence(std::string_view& rest, int depth) const {
    Variants variants{""};
    while (!rest.empty() && rest.front() != '|' && rest.front() != ')') {
      char c = rest.front();
      rest.remove_prefix(1);
      if (c == '(') {
        variants = product(variants, bracket(rest, depth));
      } else if (c == '-') {
        variants = product(variants, {" ", ""});
      } else {
        if (c == '?') fail("a ? must follow a ); for the character itself, write \\?");
        if (c == '\\' && !rest.empty()) {
          c = rest.front();
          rest.remove_prefix(1);
        }
        for (std::string& variant : variants) variant += c;
      }
    }
    return variants;
  }

  Variants bracket(std::string_view& rest, int depth) const {
    Variants inner = alternatives(rest, depth + 1);
    if (!rest.starts_with(')')) fail("a ( has no ); for the character itself, write \\(");
    rest.remove_prefix(1);
    if (rest.starts_with('?')) {
      rest.remove_prefix(1);
      inner.emplace_back();
    }
    return inner;
  }

  [[nodiscard]] Variants product(const Variants& heads, const Variants& tails) const {
    check_count(heads.size() * tails.size());
    Variants joined;
    joined.reserve(heads.size() * tails.size());
    for (const std::string& head : heads) {
      for (const std::string& tail : tails) joined.push_back(head + tail);
    }
    return joined;
  }

  void check_count(std::size_t variants) const {
    if (variants > most_variants) {
      fail(fmt::format("the entry has over {} variants; split it", most_variants));
    }
  }

  std::string_view name_;
  int line_ = 0;
  std::vector<PhraseGroup> groups_;
};

}  // namespace

std::vector<PhraseGroup> parse_lexicon(std::string_view name, std::string_view content) {
  return Parser(name).parse(content);
}

}  // namespace clotscan::nlp
