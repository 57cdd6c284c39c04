#include "embeddings/base_forms.h"

#include <sqlite3.h>
#include <unicode/unistr.h>

#include <map>
#include <span>
#include <sstream>

#include "corpora/embedded_file.h"
#include "corpora/error.h"

namespace clotscan::embeddings {

std::span<const EmbeddedFile> lemma_files();

namespace {

// From a word, or "-" and an ending, to what replaces it.
using LemmaRules = std::map<std::string, std::string, std::less<>>;

LemmaRules read_lemma_rules() {
  LemmaRules rules;
  std::istringstream lines{std::string(lemma_files().front().content)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string lemma;
    if (line.starts_with('#') || !(words >> lemma)) continue;
    rules[lemma] = lemma;
    for (std::string form; words >> form;) rules[form] = lemma;
  }
  return rules;
}

std::string lemma_of(const std::string& word) {
  static const LemmaRules rules = read_lemma_rules();
  constexpr std::size_t shortest_regular = 4;  // "gas", "its"
  constexpr std::size_t longest_ending = 8;
  if (const auto rule = rules.find(word); rule != rules.end()) return rule->second;
  if (word.size() < shortest_regular) return word;
  for (std::size_t length = std::min(longest_ending, word.size() - 1); length > 0; --length) {
    const std::size_t kept = word.size() - length;
    if (const auto rule = rules.find("-" + word.substr(kept)); rule != rules.end()) {
      return word.substr(0, kept) + rule->second.substr(1);
    }
  }
  return word;
}

void check(int status) {
  if (status != SQLITE_OK) throw Error("SQLite's stemmer failed: {}", sqlite3_errstr(status));
}

}  // namespace

std::string in_lower_case(std::string_view spelling) {
  std::string lowered;
  return icu::UnicodeString::fromUTF8(spelling).foldCase().toUTF8String(lowered);
}

// The Porter tokenizer of SQLite's full-text search, which only a connection can hand out.
class BaseForms::Stemmer {
 public:
  Stemmer() {
    sqlite3* database = nullptr;
    const int opened = sqlite3_open(":memory:", &database);
    database_.reset(database);
    check(opened);

    fts5_api* search = nullptr;
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database, "SELECT fts5(?)", -1, &statement, nullptr));
    sqlite3_bind_pointer(statement, 1, static_cast<void*>(&search), "fts5_api_ptr", nullptr);
    sqlite3_step(statement);
    check(sqlite3_finalize(statement));

    void* context = nullptr;
    const char* splitter = "ascii";
    check(search->xFindTokenizer(search, "porter", &context, &calls_));
    check(calls_.xCreate(context, &splitter, 1, &tokenizer_));
  }
  Stemmer(const Stemmer&) = delete;
  Stemmer& operator=(const Stemmer&) = delete;
  ~Stemmer() { calls_.xDelete(tokenizer_); }

  std::string stem_of(std::string_view word) {
    std::string stem;
    const auto take = [](void* out, int, const char* piece, int size, int, int) {
      static_cast<std::string*>(out)->append(piece, size);
      return SQLITE_OK;
    };
    check(calls_.xTokenize(tokenizer_, &stem, FTS5_TOKENIZE_DOCUMENT, word.data(),
                           static_cast<int>(word.size()), take));
    return stem;
  }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
  fts5_tokenizer calls_{};
  Fts5Tokenizer* tokenizer_ = nullptr;
};

BaseForms::BaseForms(Preprocessing preprocessing)
    : preprocessing_(preprocessing),
      stemmer_(preprocessing.stem ? std::make_unique<Stemmer>() : nullptr) {}

BaseForms::~BaseForms() = default;

const BaseForms::Form& BaseForms::of(Word token, std::string_view spelling) {
  if (const std::uint32_t index = seen_.find(token); index != Vocabulary::absent) {
    return forms_[index];
  }
  std::string form = in_lower_case(spelling);
  if (preprocessing_.lemmatise) form = lemma_of(form);
  if (stemmer_) form = stemmer_->stem_of(form);
  seen_.add(token);
  return forms_.emplace_back(nlp::token_hash(form), std::move(form));
}

}  // namespace clotscan::embeddings
