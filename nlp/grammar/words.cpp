#include "nlp/grammar/words.h"

#include <algorithm>
#include <utility>

#include "nlp/grammar/hard_wraps.h"
#include "nlp/text/characters.h"

namespace clotscan::nlp {
namespace {

// A line as long as this held several before its line breaks were lost.
constexpr std::size_t flattened_length = 160;

class WordFinder {
 public:
  WordFinder(Document& document, const Lexicon& lexicon)
      : text_(document.text()),
        tokens_(document.source.tokens()),
        lexicon_(lexicon),
        words_(document.words),
        wraps_(text_) {}

  void run() {
    words_.clear();
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.kind == TokenKind::newline) {
        line_break();
      } else if (token.kind != TokenKind::mark || !absorb_mark(token)) {
        add(token);
      }
    }
  }

 private:
  void raise(Break level) { pending_ = std::max(pending_, level); }

  // The padding of the text makes this safe past its end.
  [[nodiscard]] char byte(std::size_t offset) const { return *(text_.data() + offset); }
  [[nodiscard]] bool is_title_case(const Token& token) const {
    return is_upper(byte(token.begin)) && is_lower(byte(token.begin + 1));
  }
  [[nodiscard]] bool opens_sentence(const Token& token) const {
    return is_upper(byte(token.begin)) && (lexicon_.word(token).classes & WordClass::opener) != 0;
  }

  void add(const Token& token) {
    const Lexicon::Word known = lexicon_.word(token);
    if (pending_ < Break::sentence) {
      const std::uint32_t spaces = token.begin - tokens_[at_ - 1].end;
      const bool after_colon = byte(tokens_[at_ - 1].begin) == ':';
      const bool wide = spaces > (after_colon ? 2 : 1) || byte(token.begin - 1) == '\t';
      if (wide && tokens_[at_ - 1].kind != TokenKind::newline) raise(Break::cell);
      if (is_title_case(token) && follows_lost_break(token, spaces)) raise(Break::sentence);
    }
    words_.push_back({token.begin, token.end, known.node, known.classes, token.kind,
                      std::exchange(pending_, Break::none)});
  }

  // Whether a capitalised word begins a sentence although nothing has ended the one before.
  [[nodiscard]] bool follows_lost_break(const Token& token, std::uint32_t spaces) const {
    const Word& previous = words_.back();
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
    if (mark == ',' || mark == ':') return false;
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
        byte(token.end) == ':' ||
        (byte(token.end) == ' ' && byte(token.end + 1) == ' ' && byte(token.end + 2) == ' ');
    if (mark == '?' && !asks_for_answer && pending_ < Break::sentence &&
        words_.back().end == token.begin) {
      add(token);
      raise(Break::sentence);
      return true;
    }
    return false;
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
    const Word& previous = words_.back();
    const bool touches_next = next.begin == stop.end;
    if (next.kind == TokenKind::number && touches_next) return previous.kind == TokenKind::word;
    if (previous.kind != TokenKind::word || previous.end != stop.begin) return true;

    const bool is_initial = previous.end - previous.begin == 1;
    if (is_initial && touches_next && next.end - next.begin == 1) return false;  // "P.E."
    if (byte(next.begin) == ',' || byte(next.begin) == ')' || byte(next.begin) == ':') return false;
    const bool leading = (previous.classes & WordClass::leading_abbreviation) != 0;
    if (!leading && (previous.classes & WordClass::trailing_abbreviation) == 0) return true;
    if (next_at > at_ + 1) return !is_lower(byte(next.begin));
    const bool in_table = next.begin - stop.end > 2;
    return !in_table && (opens_sentence(next) || (!leading && is_title_case(next)));
  }

  void line_break() {
    const std::size_t first = at_;
    while (at_ + 1 < tokens_.size() && tokens_[at_ + 1].kind == TokenKind::newline) ++at_;
    if (words_.empty() || at_ + 1 == tokens_.size()) return;
    const LineEnd end{.offset = tokens_[first].begin,
                      .blank_line = at_ > first,
                      .earlier = words_,
                      .next = tokens_[at_ + 1],
                      .next_classes = lexicon_.word(tokens_[at_ + 1]).classes};
    if (pending_ >= Break::sentence ? wraps_.wraps_after_stop(end) : wraps_.wraps(end)) return;
    raise(end.blank_line ? Break::paragraph : Break::line);
  }

  std::string_view text_;
  std::span<const Token> tokens_;
  const Lexicon& lexicon_;
  std::vector<Word>& words_;
  HardWraps wraps_;
  std::size_t at_ = 0;
  Break pending_ = Break::paragraph;  // Below Break::sentence only once there is a word.
};

}  // namespace

void find_words(Document& document, const Lexicon& lexicon) { WordFinder(document, lexicon).run(); }

}  // namespace clotscan::nlp
