#include "nlp/grammar/words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "corpora/ascii.h"
#include "nlp/grammar/hard_wraps.h"

namespace clotscan::nlp {
namespace {

// A line as long as this held several before its line breaks were lost.
constexpr std::size_t flattened_length = 160;

// By first byte: the tokens that may be layout, and not words.
constexpr auto may_be_layout = [] {
  std::array<bool, 256> found{};
  for (const char c : std::string_view("\n.!|:-?#*)\xC2\xE2"))
    found[static_cast<unsigned char>(c)] = true;
  return found;
}();

// Particles and endings attach to the Korean word before them, and are no word of their own.
bool is_real_word(const Token& token, std::uint32_t spaces) {
  return (token.kind == TokenKind::word) | ((token.kind == TokenKind::syllable) & (spaces > 0));
}

class WordFinder {
 public:
  WordFinder(Document& document, const Lexicon& lexicon)
      : document_(document),
        text_(document.text()),
        tokens_(document.source.tokens()),
        nodes_(document.token_nodes),
        lexicon_(lexicon),
        wraps_(text_) {}

  void run() {
    document_.words.resize(tokens_.size());
    document_.sentence_ends.clear();
    words_ = document_.words.data();
    for (add_plain_words(); at_ < tokens_.size(); ++at_, add_plain_words()) {
      const Token& token = tokens_[at_];
      if (token.kind == TokenKind::newline) {
        line_break();
      } else if (token.kind != TokenKind::mark || !absorb_mark(token)) {
        add(token);
      }
    }
    raise(Break::sentence);
    document_.words.resize(count_);
    document_.has_cells = has_cells_;
  }

 private:
  void raise(Break level) {
    if (pending_ < Break::sentence && level >= Break::sentence)
      document_.sentence_ends.push_back(count_);
    has_cells_ = has_cells_ || (pending_ == Break::none && level == Break::cell);
    pending_ = std::max(pending_, level);
  }

  [[nodiscard]] const Word& last_word() const { return words_[count_ - 1]; }
  [[nodiscard]] std::uint8_t classes(const Token& token) const {
    return lexicon_.classes(nodes_[&token - tokens_.data()]);
  }
  // The padding of the text makes this safe past its end.
  [[nodiscard]] char byte(std::size_t offset) const { return *(text_.data() + offset); }
  [[nodiscard]] bool is_title_case(const Token& token) const {
    return is_upper(byte(token.begin)) && is_lower(byte(token.begin + 1));
  }
  [[nodiscard]] bool opens_sentence(const Token& token) const {
    return is_upper(byte(token.begin)) && (classes(token) & WordClass::opener) != 0;
  }

  // Most tokens follow one space in the same sentence. This loop over them keeps to registers.
  void add_plain_words() {
    const char* const text = text_.data();
    const Token* token = tokens_.data() + at_;
    const Token* const end = tokens_.data() + tokens_.size();
    const Lexicon::Node* node = nodes_.data() + at_;
    Word* word = words_ + count_;
    std::uint32_t previous_end = at_ == 0 ? 0 : token[-1].end;
    Break pending = pending_;
    std::uint8_t ordinal = ordinal_;
    for (; token != end; ++token, ++node) {
      const std::uint8_t word_classes = lexicon_.classes(*node);
      const char first = text[token->begin];
      const std::uint32_t spaces = token->begin - previous_end;
      const bool may_begin =
          is_upper(first) & ((spaces == 0) | ((word_classes & WordClass::opener) != 0));
      const bool odd_spacing = (spaces > 1) | (text[previous_end] == '\t') | may_begin;
      if (may_be_layout[static_cast<unsigned char>(first)] |
          (odd_spacing & (pending < Break::sentence)))
        break;
      *word++ = {token->begin, token->end, *node, word_classes, token->kind, pending, ordinal};
      ordinal += is_real_word(*token, spaces);
      previous_end = token->end;
      pending = Break::none;
    }
    at_ = token - tokens_.data();
    count_ = word - words_;
    pending_ = pending;
    ordinal_ = ordinal;
  }

  void add(const Token& token) {
    if (pending_ < Break::sentence) read_spacing(token);
    words_[count_++] = {token.begin,    token.end,  nodes_[at_],
                        classes(token), token.kind, std::exchange(pending_, Break::none),
                        ordinal_};
    ordinal_ += is_real_word(token, 1);
  }

  void read_spacing(const Token& token) {
    const Token& previous = tokens_[at_ - 1];
    if (previous.kind == TokenKind::newline) return;
    const std::uint32_t spaces = token.begin - previous.end;
    const std::uint32_t usual = byte(previous.begin) == ':' ? 2 : 1;
    if (spaces > usual || byte(previous.end) == '\t') raise(Break::cell);
    if (is_title_case(token) && follows_lost_break(token, spaces)) raise(Break::sentence);
  }

  // Whether a capitalised word begins a sentence although nothing has ended the one before.
  [[nodiscard]] bool follows_lost_break(const Token& token, std::uint32_t spaces) const {
    const Word& previous = last_word();
    const bool ends_phrase = previous.kind == TokenKind::word || byte(previous.begin) == ')';
    if (!ends_phrase || (previous.classes & WordClass::connective) != 0) return false;
    if (spaces == 0) return tokens_[at_ - 1].kind == TokenKind::word;
    const bool more_follows = byte(token.end) == ' ' && byte(token.end + 1) != ' ';
    if (pending_ == Break::none) return more_follows && opens_sentence(token);
    return more_follows && wraps_.line_length(token.begin, flattened_length) >= flattened_length;
  }

  // True for a mark that is layout, and so no word.
  bool absorb_mark(const Token& token) {
    const char mark = byte(token.begin);
    if (mark == '.' || mark == '!') {
      if (pending_ < Break::sentence && stop_ends_sentence(token)) raise(Break::sentence);
      return true;
    }
    if (mark == '|') {
      raise(Break::cell);
      return true;
    }
    if (mark == ':') {
      break_before_label();
      return false;
    }
    if (mark == '-' && at_ > 0 && at_ + 1 < tokens_.size()) {
      const Token& before = tokens_[at_ - 1];
      const bool joins_words = before.kind == TokenKind::word && before.end == token.begin &&
                               (byte(token.end) == '\n' || is_lower(to_lower(byte(token.end))));
      if (joins_words) return true;
    }
    if (is_bullet(token)) {
      raise(Break::sentence);
      return true;
    }
    const bool asks_for_answer =
        next_is_answer() || byte(token.end) == ':' ||
        (byte(token.end) == ' ' && byte(token.end + 1) == ' ' && byte(token.end + 2) == ' ');
    if (mark == '?' && !asks_for_answer && pending_ < Break::sentence &&
        last_word().end == token.begin) {
      add(token);
      raise(Break::sentence);
      return true;
    }
    return false;
  }

  // A form that has lost its line breaks: "Femoral: patent Popliteal vein: thrombus".
  void break_before_label() {
    const std::uint32_t sentence_start =
        document_.sentence_ends.empty() ? 0 : document_.sentence_ends.back();
    const std::uint32_t last_colon = std::exchange(last_colon_, count_);
    if (pending_ >= Break::sentence || last_colon <= sentence_start) return;
    for (std::uint32_t at = count_ - 1; at > last_colon + 1 && at + 4 >= count_; --at) {
      const Word& before = words_[at - 1];
      if (words_[at].kind != TokenKind::word) return;
      const bool name_goes_on =
          (before.classes & WordClass::connective) != 0 && at - 1 > last_colon + 1;
      if (!is_upper(byte(words_[at].begin)) || name_goes_on) continue;
      if (byte(before.begin) == ';' || byte(before.begin) == ',' || byte(before.begin) == '/')
        return;
      words_[at].before = Break::sentence;
      document_.sentence_ends.push_back(at);
      return;
    }
  }

  // "Compressible? No"
  [[nodiscard]] bool next_is_answer() const {
    const Meaning* next = at_ + 1 < tokens_.size() ? lexicon_.meaning(nodes_[at_ + 1]) : nullptr;
    return next != nullptr && next->cues.has({Cue::answer_yes, Cue::answer_no}) &&
           (at_ + 2 == tokens_.size() || tokens_[at_ + 2].kind != TokenKind::word);
  }

  [[nodiscard]] bool is_bullet(const Token& token) const {
    const std::string_view mark = text_.substr(token.begin, token.end - token.begin);
    if (mark == "•" || mark == "●" || mark == "·" || mark == "▪" || mark == "◦") return true;
    if (mark == "#") return is_digit(byte(token.end));
    if (mark == "-" || mark == "*") {
      return pending_ >= Break::sentence && byte(token.end) != '>' && byte(token.end + 1) != '>';
    }
    // "2) " as a list's number, and not the end of "(image 2) ".
    return mark == ")" && at_ > 0 && at_ + 1 < tokens_.size() &&
           tokens_[at_ - 1].kind == TokenKind::number && !in_brackets(token.begin);
  }

  [[nodiscard]] bool in_brackets(std::size_t offset) const {
    const std::size_t reach = std::min<std::size_t>(offset, 120);
    const std::string_view before = text_.substr(offset - reach, reach);
    const std::size_t last = before.find_last_of("()");
    return last != std::string_view::npos && before[last] == '(';
  }

  [[nodiscard]] bool stop_ends_sentence(const Token& stop) const {
    std::size_t next_at = at_ + 1;
    if (next_at < tokens_.size() && tokens_[next_at].kind == TokenKind::newline) ++next_at;
    if (next_at >= tokens_.size()) return true;
    const Token& next = tokens_[next_at];
    const Word& previous = last_word();
    const bool touches_next = next.begin == stop.end;
    if (next.kind == TokenKind::number && touches_next) return previous.kind == TokenKind::word;
    if (previous.kind != TokenKind::word || previous.end != stop.begin) return true;

    const bool is_initial = previous.end - previous.begin == 1;
    if (is_initial && touches_next && next.end - next.begin == 1) return false;  // "P.E."
    if (byte(next.begin) == ',' || byte(next.begin) == ')' || byte(next.begin) == ':') return false;
    const bool leading = (previous.classes & WordClass::leading_abbreviation) != 0;
    if (!leading && (previous.classes & WordClass::trailing_abbreviation) == 0) return true;
    if (next_at > at_ + 1) {
      constexpr std::size_t wrapped = 55;  // A shorter line was ended on purpose.
      return !is_lower(byte(next.begin)) &&
             (!leading || is_title_case(next) || opens_sentence(next) ||
              wraps_.line_length(stop.begin, wrapped) < wrapped);
    }
    const bool in_table = next.begin - stop.end > 2;
    return !in_table && (opens_sentence(next) || (!leading && is_title_case(next)));
  }

  void line_break() {
    const std::size_t first = at_;
    while (at_ + 1 < tokens_.size() && tokens_[at_ + 1].kind == TokenKind::newline) ++at_;
    if (count_ == 0 || at_ + 1 == tokens_.size()) return;
    const LineEnd end{.offset = tokens_[first].begin,
                      .blank_line = at_ > first,
                      .earlier = {words_, count_},
                      .next = tokens_[at_ + 1],
                      .next_classes = classes(tokens_[at_ + 1])};
    if (pending_ >= Break::sentence ? wraps_.wraps_after_stop(end) : wraps_.wraps(end)) return;
    raise(end.blank_line ? Break::paragraph : Break::line);
  }

  Document& document_;
  std::string_view text_;
  std::span<const Token> tokens_;
  std::span<const Lexicon::Node> nodes_;
  const Lexicon& lexicon_;
  HardWraps wraps_;
  Word* words_ = nullptr;
  std::uint32_t count_ = 0;
  std::uint32_t last_colon_ = 0;
  std::uint8_t ordinal_ = 0;
  bool has_cells_ = false;
  std::size_t at_ = 0;
  Break pending_ = Break::paragraph;  // Below Break::sentence only once there is a word.
};

}  // namespace

bool look_up_tokens(Document& document, const Lexicon& lexicon) {
  const std::span<const Token> tokens = document.source.tokens();
  document.token_nodes.resize(tokens.size());
  Lexicon::Node* node = document.token_nodes.data();
  std::uint64_t armed = lexicon.arms(0);
  std::uint64_t alert = 0;
  for (const Token& token : tokens) {
    *node = lexicon.word(token);
    alert |= armed & lexicon.alerts(*node);
    const bool skipped = (token.kind == TokenKind::mark) | (token.kind == TokenKind::newline);
    armed = (armed * skipped) | lexicon.arms(*node++);
  }
  return alert != 0;
}

void find_words(Document& document, const Lexicon& lexicon) { WordFinder(document, lexicon).run(); }

}  // namespace clotscan::nlp
