#include "models/explanation/passages.h"

#include <algorithm>
#include <utility>

#include "corpora/ascii.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::models {
namespace {

using nlp::TokenKind;

bool is_part_of_word(TokenKind kind) {
  return kind != TokenKind::mark && kind != TokenKind::newline && kind != TokenKind::damaged;
}

// Whether what stands between two words, with the letter after it, ends a sentence.
bool ends_sentence(std::string_view gap, char next) {
  if (gap.find(':') != std::string_view::npos || is_lower(next)) return false;
  return gap.find('\n') != std::string_view::npos ||
         (gap.find_first_of(".!?") != std::string_view::npos && gap.size() > 1);
}

std::vector<Passage> sentences_of(std::string_view text, const nlp::Reading& reading) {
  nlp::TokenizedText tokenized;
  tokenized.assign(text);
  const std::string_view normal = tokenized.text().view();
  std::vector<Passage> sentences;
  std::size_t word_end = 0;  // In `normal`.
  for (const nlp::Token& token : tokenized.tokens()) {
    const nlp::Span span = tokenized.text().original(token.begin, token.end);
    if (!is_part_of_word(token.kind)) {
      const bool closes = token.kind == TokenKind::mark && token.begin == word_end;
      if (closes && !sentences.empty()) sentences.back().span.end = span.end;
      continue;
    }
    const std::string_view gap = normal.substr(word_end, token.begin - word_end);
    word_end = token.end;
    const auto found = std::ranges::find_if(reading.findings, [&](const nlp::Finding& finding) {
      return finding.sentence.begin <= span.begin && span.begin < finding.sentence.end;
    });
    const bool has_finding = found != reading.findings.end();
    // One character, such as a fraction, may give several tokens.
    if (!sentences.empty() && (gap.empty() || span.begin < sentences.back().span.end)) {
      sentences.back().words.back().end = sentences.back().span.end = span.end;
      continue;
    }
    if (sentences.empty() ||
        (ends_sentence(gap, normal[token.begin]) &&
         !(has_finding && found->sentence.begin <= sentences.back().words.back().begin))) {
      sentences.push_back({.span = span});
    }
    sentences.back().words.push_back(span);
    sentences.back().span.end = span.end;
    sentences.back().has_finding |= has_finding;
  }
  return sentences;
}

}  // namespace

std::vector<Passage> split_into_passages(std::string_view text, const nlp::Reading& reading,
                                         std::size_t most) {
  std::vector<Passage> sentences = sentences_of(text, reading);
  const std::size_t each = (sentences.size() + most - 1) / most;
  std::vector<Passage> passages;
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    if (i % each == 0) {
      passages.push_back(std::move(sentences[i]));
      continue;
    }
    Passage& passage = passages.back();
    passage.span.end = sentences[i].span.end;
    passage.words.insert(passage.words.end(), sentences[i].words.begin(), sentences[i].words.end());
    passage.has_finding |= sentences[i].has_finding;
  }
  return passages;
}

}  // namespace clotscan::models
