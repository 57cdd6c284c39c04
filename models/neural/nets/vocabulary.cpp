#include "models/neural/nets/vocabulary.h"

#include <algorithm>
#include <stdexcept>

#include "corpora/parallel.h"
#include "embeddings/census.h"
#include "embeddings/files/spellings.h"
#include "embeddings/word_vectors.h"

namespace clotscan::models::neural {
namespace {

using embeddings::Marks;
using embeddings::Vocabulary;
using embeddings::Word;

constexpr TokenId first_word = unknown_token + 1;
// Past this, a thread forgets the subwords that it has worked out.
constexpr std::size_t most_remembered_pieces = 1 << 20;

std::vector<nlp::CountedWord> spell(const embeddings::Census& census,
                                    embeddings::Preprocessing preprocessing,
                                    std::span<const std::string_view> texts) {
  std::vector<nlp::CountedWord> counted;
  for (std::string& word : spell_terms(census.vocabulary, preprocessing, texts)) {
    counted.push_back({std::move(word), census.occurrences[counted.size()]});
  }
  return counted;
}

}  // namespace

NetVocabulary NetVocabulary::fit(std::span<const Report> reports, std::span<const std::size_t> part,
                                 const VocabularyOptions& options, std::size_t threads) {
  if (options.cut == 0) throw UsageError("a report cannot be cut to no tokens");
  std::vector<std::string_view> texts;
  std::vector<std::string_view> patients;
  for (const std::size_t i : part) {
    texts.emplace_back(reports[i].text);
    patients.emplace_back(reports[i].patient_id);
  }
  const embeddings::Corpus corpus(texts, patients, options.preprocessing, threads);
  const embeddings::Census census = take_census(corpus, corpus.all(), 1, options.min_patients);
  if (census.vocabulary.size() == 0) {
    throw InputError(
        "no word occurs in the reports of {} patients, so there is nothing to learn from; add "
        "reports, with or without labels",
        options.min_patients);
  }

  NetVocabulary fitted;
  fitted.preprocessing_ = options.preprocessing;
  fitted.cut_ = options.cut;
  for (const char mark : embeddings::clause_marks) fitted.words_.add(nlp::token_hash({&mark, 1}));
  if (options.subwords) {
    // SentencePiece sees the common words alone, so no piece can come from a rare one.
    fitted.subwords_ =
        nlp::train_sentencepiece(spell(census, options.preprocessing, texts), options.pieces);
  } else {
    for (const Word word : census.vocabulary.terms()) fitted.words_.add(word);
  }
  return fitted;
}

NetVocabulary NetVocabulary::load(ArchiveReader& in) {
  NetVocabulary loaded;
  loaded.preprocessing_ = embeddings::Preprocessing::load(in);
  if (const auto cut = in.number<std::uint64_t>(); cut > 0) loaded.cut_ = cut;
  const std::vector<Word> words = in.numbers<Word>();
  loaded.words_ = Vocabulary(words);
  in.require(loaded.words_.size() == words.size(), "a word twice in its vocabulary");
  if (const std::string_view subwords = in.string(); !subwords.empty()) {
    try {
      loaded.subwords_ = nlp::load_sentencepiece(subwords);
    } catch (const InputError& error) {
      in.refuse(error.what());
    }
  }
  return loaded;
}

void NetVocabulary::save(ArchiveWriter& out) const {
  preprocessing_.save(out);
  out.number<std::uint64_t>(cut_.value_or(0));
  out.numbers<Word>(words_.terms());
  out.string(subwords_ ? subwords_->bytes() : "");
}

std::size_t NetVocabulary::size() const {
  return first_word + words_.size() + (subwords_ ? subwords_->size() : 0);
}

void NetVocabulary::encode(const nlp::TokenizedText& text, Scratch& scratch,
                           std::vector<TokenId>& ids) const {
  const std::size_t start = ids.size();
  const std::span<const Word> words = scratch.splitter.split(text, preprocessing_, Marks::kept);
  if (subwords_) {
    encode_subwords(text, words, scratch, ids);
  } else {
    ids.resize(start + words.size());
    std::ranges::transform(words, ids.data() + start, [&](Word word) {
      const std::uint32_t index = words_.find(word);
      return index == Vocabulary::absent ? unknown_token : first_word + static_cast<TokenId>(index);
    });
  }
  if (ids.size() == start) ids.push_back(unknown_token);
  if (cut_ && ids.size() - start > *cut_) ids.resize(start + *cut_);
}

void NetVocabulary::encode_subwords(const nlp::TokenizedText& text, std::span<const Word> words,
                                    Scratch& scratch, std::vector<TokenId>& ids) const {
  if (scratch.pieces.size() > most_remembered_pieces) {
    scratch.met = {};
    scratch.ends.clear();
    scratch.pieces.clear();
  }
  const TokenId first_piece = first_word + static_cast<TokenId>(words_.size());
  std::vector<std::string> spellings;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (const std::uint32_t mark = words_.find(words[at]); mark != Vocabulary::absent) {
      ids.push_back(first_word + static_cast<TokenId>(mark));
      continue;
    }
    const std::uint32_t index = scratch.met.add(words[at]);
    if (index == scratch.ends.size()) {
      if (spellings.empty()) spellings = scratch.splitter.spell(text, preprocessing_, Marks::kept);
      subwords_->encode(spellings[at], scratch.pieces);
      scratch.ends.push_back(scratch.pieces.size());
    }
    for (std::size_t i = index == 0 ? 0 : scratch.ends[index - 1]; i < scratch.ends[index]; ++i) {
      ids.push_back(first_piece + scratch.pieces[i]);
    }
  }
}

std::vector<std::vector<TokenId>> NetVocabulary::encode(std::span<const Report> reports,
                                                        std::span<const std::size_t> part,
                                                        std::size_t threads) const {
  std::vector<std::vector<TokenId>> encoded(part.size());
  std::vector<nlp::TokenizedText> texts(threads);
  std::vector<Scratch> scratches(threads);
  parallel_for(part.size(), threads, [&](std::size_t i, std::size_t worker) {
    texts[worker].assign(reports[part[i]].text);
    encode(texts[worker], scratches[worker], encoded[i]);
  });
  return encoded;
}

std::size_t NetVocabulary::copy_vectors(const embeddings::WordVectors& vectors,
                                        std::span<float> embedding) const {
  if (subwords_ || vectors.preprocessing() != preprocessing_ ||
      embedding.size() != size() * vectors.columns()) {
    throw std::invalid_argument("the vectors do not fit the vocabulary");
  }
  std::size_t copied = 0;
  for (std::size_t word = 0; word < words_.size(); ++word) {
    const std::uint32_t row = vectors.vocabulary().find(words_.terms()[word]);
    if (row == Vocabulary::absent) continue;
    std::ranges::copy(vectors.table().row(row),
                      &embedding[(first_word + word) * vectors.columns()]);
    ++copied;
  }
  return copied;
}

}  // namespace clotscan::models::neural
