#include "models/hybrid/features.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <string_view>
#include <utility>

namespace clotscan::hybrid {
namespace {

using nlp::Finding;
using nlp::TokenKind;
using nlp::Vessel;

// FNV-1a. Facts are known by name, so a later reader may add vessels and keep old models working.
constexpr std::uint32_t hash(std::string_view text, std::uint32_t state = 0x811c9dc5) {
  for (const char c : text) state = (state ^ static_cast<unsigned char>(c)) * 0x01000193;
  return state;
}

// A kind of clot that some sites count and others do not.
struct Borderline {
  std::string_view name;
  bool (*includes)(const Finding&);
};

constexpr auto borderlines = std::to_array<Borderline>({
    {"muscular",
     [](const Finding& f) {
       return f.vessel == Vessel::soleal || f.vessel == Vessel::gastrocnemius;
     }},
    {"subsegmental", [](const Finding& f) { return f.vessel == Vessel::pulmonary_subsegmental; }},
    {"superficial", [](const Finding& f) { return is_superficial(f.vessel); }},
    {"arm", [](const Finding& f) { return is_in_arm(f.vessel); }},
    {"chronic", [](const Finding& f) { return f.acuity == nlp::Acuity::chronic; }},
    {"known", [](const Finding& f) { return f.change >= nlp::Change::unchanged; }},
    {"catheter", [](const Finding& f) { return f.catheter_related; }},
    {"probable", [](const Finding& f) { return f.certainty == nlp::Certainty::probable; }},
});

std::string_view territory_name(Vessel vessel) {
  constexpr std::array names{"lung", "proximal_leg", "distal_leg", "superficial_leg", "other"};
  return names[static_cast<std::size_t>(territory(vessel))];
}

void find_facts(const nlp::Reading& reading, std::vector<std::uint32_t>& facts) {
  const auto add = [&](std::string_view kind, std::string_view value = "") {
    const std::uint32_t fact = hash(value, hash(kind));
    if (std::ranges::find(facts, fact) == facts.end()) facts.push_back(fact);
  };
  const nlp::Verdict& verdict = reading.verdict;
  facts.clear();
  add("class ", name(*verdict.label));
  if (verdict.review != nlp::Review::none) add("review ", name(verdict.review));
  for (const Finding& finding : reading.findings) {
    if (finding.counts()) {
      add("territory ", territory_name(finding.vessel));
      add("vessel ", name(finding.vessel));
      if (finding.saddle) add("saddle");
      if (finding.right_heart_strain) add("strain");
    } else if (finding.certainty != nlp::Certainty::absent) {
      add(finding.change == nlp::Change::resolved ? "resolved " : "possible ",
          territory_name(finding.vessel));
    }
  }
  if (verdict.label == Label::no_vte) return;

  add("acuity ", name(verdict.acuity));
  add("side ", name(verdict.side));
  // A sum of weights cannot say "and nothing else", which is how conventions are put.
  auto clots = reading.findings | std::views::filter(&Finding::counts);
  for (const Borderline& borderline : borderlines) {
    if (std::ranges::all_of(clots, borderline.includes)) add("only ", borderline.name);
  }
}

// A token that begins or ends a denial.
struct Turn {
  std::uint64_t hash = 0;
  std::uint64_t denied = 0;  // 1 or 0, from there on.
};

constexpr std::size_t turn_slot(std::uint64_t hash) { return hash >> 56; }

// Not from the reader's lexicon, which changes between releases and sites. No two share a slot.
const std::array<Turn, 256> turns = [] {
  std::array<Turn, 256> slots{};
  const auto add = [&](std::string_view spelling, std::uint64_t denied) {
    const std::uint64_t token = nlp::token_hash(spelling);
    slots[turn_slot(token)] = {token, denied};
  };
  for (const char* denial : {"no", "not", "without", "negative"}) add(denial, 1);
  for (const char* sentence_end : {".", ":"}) add(sentence_end, 0);
  return slots;
}();

constexpr unsigned bit(TokenKind kind) { return 1U << static_cast<unsigned>(kind); }
constexpr unsigned word_kinds =
    bit(TokenKind::word) | bit(TokenKind::syllable) | bit(TokenKind::foreign);

constexpr std::uint32_t bucket(std::uint64_t key) {
  return (key * 0x9e3779b97f4a7c15) >> (64 - bucket_bits);
}

}  // namespace

const Features& FeatureExtractor::extract(const nlp::Reading& reading,
                                          std::span<const nlp::Token> tokens) {
  features_.read_as = *reading.verdict.label;
  features_.flagged = reading.verdict.review != nlp::Review::none;
  find_facts(reading, features_.facts);
  find_words(tokens);
  return features_;
}

// After a denial and up to the end of its sentence, a word has another bucket. A Hangul syllable
// goes with the one before it. Numbers, and with them dates and record numbers, are left out.
void FeatureExtractor::find_words(std::span<const nlp::Token> tokens) {
  features_.words.clear();
  if (tokens.empty()) return;
  if (++text_number_ == 0) {
    std::ranges::fill(last_seen_, 0);
    text_number_ = 1;
  }
  // Neither a token's kind nor whether its word is new can be predicted, so no loop branches on
  // them: each writes every item, and moves on only past those that it keeps.
  std::vector<std::uint32_t>& words = features_.words;
  words.resize(tokens.size());
  std::uint32_t* end = words.data();
  std::uint64_t denied = 0;
  std::uint64_t last_syllable = 0;
  for (const nlp::Token& token : tokens) {
    std::uint64_t word = token.hash;
    if (token.kind == TokenKind::syllable) [[unlikely]]
      word += 2 * std::exchange(last_syllable, word);
    *end = bucket(word + denied);
    end += word_kinds >> static_cast<unsigned>(token.kind) & 1U;
    const Turn& turn = turns[turn_slot(word)];
    denied ^= (denied ^ turn.denied) & static_cast<std::uint64_t>(turn.hash == word);
  }

  const std::span found(words.data(), end);
  std::uint8_t* const last_seen = last_seen_.data();
  const std::uint8_t now = text_number_;
  end = words.data();
  for (const std::uint32_t index : found) {
    *end = index;
    end += std::exchange(last_seen[index], now) == now ? 0 : 1;
  }
  words.resize(end - words.data());
}

}  // namespace clotscan::hybrid
