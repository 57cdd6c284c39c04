#include "embeddings/words.h"

#include "embeddings/base_forms.h"

namespace clotscan::embeddings {
namespace {

using nlp::Token;
using nlp::TokenKind;

constexpr std::size_t most_digits = 2;

// A word, and the text that it stands for: `head` and then `tail`.
struct Found {
  Word word;
  std::string_view head;
  std::string_view tail;
};

class Walk {
 public:
  Walk(const nlp::TokenizedText& text, bool lowercase, Marks marks, BaseForms* base_forms)
      : text_(text),
        tokens_(text.tokens()),
        lowercase_(lowercase),
        marks_(marks),
        base_forms_(base_forms) {}

  // Emits the word that starts at token `at`, if one does. Returns the next token to look at.
  std::size_t step(std::size_t at, const auto& emit) {
    at_ = at;
    const TokenKind kind = tokens_[at].kind;
    if (kind == TokenKind::word || kind == TokenKind::foreign) {
      emit(word());
    } else if (kind == TokenKind::number) {
      emit(number());
    } else if (kind == TokenKind::syllable && is(at + 1, kind)) {
      emit({join(tokens_[at].hash, tokens_[at + 1].hash), spelling(at), spelling(at + 1)});
    } else if ((kind == TokenKind::syllable && !is(at - 1, kind)) ||
               (marks_ == Marks::kept && is_mark(at, clause_marks))) {
      emit({tokens_[at].hash, spelling(at)});
    } else if (is_mark(at, "(") && is_mark(at + 1, "+-") && is_mark(at + 2, ")")) {
      emit({tokens_[at + 1].hash, is_mark(at + 1, "+") ? "(+)" : "(-)"});
    }
    return at_ + 1;
  }

 private:
  [[nodiscard]] std::string_view spelling(std::size_t at) const {
    return text_.spelling(tokens_[at]);
  }
  [[nodiscard]] bool is(std::size_t at, TokenKind kind) const {
    return at < tokens_.size() && tokens_[at].kind == kind;
  }
  [[nodiscard]] bool is_mark(std::size_t at, std::string_view marks) const {
    return is(at, TokenKind::mark) && marks.find(spelling(at).front()) != std::string_view::npos;
  }

  [[nodiscard]] Found word() const {
    Found found{tokens_[at_].hash, spelling(at_)};
    if (base_forms_ != nullptr) {
      const BaseForms::Form& base = base_forms_->of(found.word, found.head);
      if (base.word != found.word || base_forms_->preprocessing().stem) {
        found = {base.word, base.spelling};
      }
    }
    if (!lowercase_) {
      for (const char c : found.head) found.word = join(found.word, static_cast<unsigned char>(c));
    }
    return found;
  }

  // Dates and record numbers come in pieces, such as 12-34-56, and each piece would pass alone.
  Found number() {
    static const Word any_number_word = nlp::token_hash(any_number);
    const std::size_t first = at_;
    Word word = tokens_[at_].hash;
    std::size_t digits = spelling(at_).size();
    for (; is(at_ + 1, TokenKind::mark) && is(at_ + 2, TokenKind::number) &&
           tokens_[at_].end + 1 == tokens_[at_ + 2].begin;
         at_ += 2) {
      word = join(join(word, tokens_[at_ + 1].hash), tokens_[at_ + 2].hash);
      digits += spelling(at_ + 2).size();
    }
    if (digits > most_digits) return {any_number_word, any_number};
    return {word, text_.spelling({.begin = tokens_[first].begin, .end = tokens_[at_].end})};
  }

  const nlp::TokenizedText& text_;
  std::span<const Token> tokens_;
  bool lowercase_;
  Marks marks_;
  BaseForms* base_forms_;
  std::size_t at_ = 0;
};

}  // namespace

WordSplitter::WordSplitter() = default;
WordSplitter::WordSplitter(WordSplitter&&) noexcept = default;
WordSplitter& WordSplitter::operator=(WordSplitter&&) noexcept = default;
WordSplitter::~WordSplitter() = default;

std::span<const Word> WordSplitter::split(const nlp::TokenizedText& text,
                                          Preprocessing preprocessing, Marks marks) {
  static const Word bracket = nlp::token_hash("(");
  constexpr auto bit = [](TokenKind kind) { return 1U << static_cast<unsigned>(kind); };
  // By default a word is its token's hash. Taking words and dropping marks in one branch saves a
  // wrong guess at every comma.
  const unsigned dropped =
      bit(TokenKind::newline) | (marks == Marks::dropped ? bit(TokenKind::mark) : 0);
  const unsigned plain = preprocessing == Preprocessing{} ? bit(TokenKind::word) | dropped : 0;
  const std::span<const Token> tokens = text.tokens();
  if (words_.size() < tokens.size()) words_.resize(tokens.size());
  Word* next = words_.data();
  Walk walk(text, preprocessing.lowercase, marks, base_forms(preprocessing));
  for (std::size_t at = 0; at < tokens.size();) {
    const Token token = tokens[at];
    if ((plain & bit(token.kind)) != 0 && token.hash != bracket) {
      *next = token.hash;
      next += token.kind == TokenKind::word ? 1 : 0;
      ++at;
    } else {
      at = walk.step(at, [&](const Found& found) { *next++ = found.word; });
    }
  }
  return {words_.data(), next};
}

std::vector<std::string> WordSplitter::spell(const nlp::TokenizedText& text,
                                             Preprocessing preprocessing, Marks marks) {
  std::vector<std::string> spellings;
  const auto take = [&](const Found& found) {
    std::string spelling = std::string(found.head).append(found.tail);
    spellings.push_back(preprocessing.lowercase ? in_lower_case(spelling) : std::move(spelling));
  };
  Walk walk(text, preprocessing.lowercase, marks, base_forms(preprocessing));
  for (std::size_t at = 0; at < text.tokens().size();) at = walk.step(at, take);
  return spellings;
}

BaseForms* WordSplitter::base_forms(Preprocessing preprocessing) {
  if (!preprocessing.lemmatise && !preprocessing.stem) return nullptr;
  if (!base_forms_ || base_forms_->preprocessing() != preprocessing) {
    base_forms_ = std::make_unique<BaseForms>(preprocessing);
  }
  return base_forms_.get();
}

}  // namespace clotscan::embeddings
