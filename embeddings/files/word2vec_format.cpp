#include "embeddings/files/word2vec_format.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>
#include <optional>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/cell_text.h"
#include "embeddings/files/pieces.h"
#include "embeddings/files/spellings.h"

namespace clotscan::embeddings {
namespace {

constexpr std::size_t longest_entry = 1 << 20;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

class VectorReader {
 public:
  explicit VectorReader(ByteStream bytes) : bytes_(std::move(bytes)) {}

  std::unique_ptr<const WordVectors> read() && {
    if (read_more() && buffer_.starts_with(byte_order_mark)) start_ = byte_order_mark.size();
    if (!next_line()) refuse("it is empty");
    const bool has_sizes = fields_.size() == 2 && std::ranges::all_of(fields_, [](auto field) {
                             return parse_number<std::size_t>(field).has_value();
                           });
    const std::size_t promised = has_sizes ? parse_number<std::size_t>(fields_[0]).value() : 0;
    const std::size_t dimensions =
        has_sizes ? parse_number<std::size_t>(fields_[1]).value() : fields_.size() - 1;
    if (dimensions < 1 || dimensions > most_dimensions) {
      refuse(fmt::format("a vector must have from 1 to {} numbers", most_dimensions));
    }
    table_ = WeightTable(0, dimensions);
    values_.resize(dimensions);

    if (!has_sizes) take_line();
    if (has_sizes && (bytes_.name().ends_with(".bin") || bytes_.name().ends_with(".bin.gz"))) {
      while (const auto word = next_until(' ')) take_binary(std::string(*word));
    } else {
      while (next_line()) take_line();
    }
    if (has_sizes && entries_ != promised) {
      refuse(fmt::format("its first line promises {} entries", promised));
    }
    if (words_.size() == 0) refuse("no entry is a word");
    return std::make_unique<WordVectors>(has_sizes ? VectorKind::word2vec : VectorKind::glove,
                                         Preprocessing{}, std::move(words_), std::move(table_));
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(
        "{}: cannot read word vectors after {} entries ({}); give a whole file from "
        "'clotscan embed --save', GloVe or word2vec, named .bin if it is word2vec's binary",
        bytes_.name(), entries_, cause);
  }

  bool read_more() {
    buffer_.erase(0, std::exchange(start_, 0));
    if (buffer_.size() > longest_entry) refuse("an entry has no end");
    return bytes_.read(buffer_);
  }

  // The text up to `end` or the end of the file, after any white space.
  std::optional<std::string_view> next_until(char end) {
    while ((start_ = std::min(buffer_.find_first_not_of(" \t\r\n", start_), buffer_.size())) ==
           buffer_.size()) {
      if (!read_more()) return std::nullopt;
    }
    while (buffer_.find(end, start_) == std::string::npos) {
      if (!read_more()) buffer_ += end;
    }
    const std::size_t stop = buffer_.find(end, start_);
    const std::string_view text(&buffer_[start_], stop - start_);
    start_ = stop + 1;
    return text;
  }

  bool next_line() {
    const auto line = next_until('\n');
    if (!line) return false;
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    fields_.clear();
    for (const char* at = line->begin(); at != line->end();
         at = std::find_if_not(at, line->end(), is_blank)) {
      const char* const end = std::find_if(at, line->end(), is_blank);
      fields_.emplace_back(std::exchange(at, end), end);
    }
    return true;
  }

  // An entry can be a phrase with spaces in it, so the numbers are counted from the right.
  void take_line() {
    if (fields_.size() <= values_.size()) refuse("the next has too few numbers");
    const std::size_t parts = fields_.size() - values_.size();
    for (std::size_t i = 0; i < values_.size(); ++i) {
      // A number too small for a float is zero, and no fault.
      const auto value = parse_number<double>(fields_[parts + i]);
      if (!value) refuse("the next has text in place of a number");
      values_[i] = static_cast<float>(*value);
    }
    if (parts > 1 && parse_number<double>(fields_[parts - 1]))
      refuse("the next has too many numbers");
    keep(parts == 1 ? fields_.front() : "");
  }

  void take_binary(const std::string& spelling) {
    const std::size_t size = values_.size() * sizeof(float);
    while (buffer_.size() - start_ < size) {
      if (!read_more()) refuse("the next is cut short");
    }
    std::memcpy(values_.data(), &buffer_[start_], size);
    start_ += size;
    keep(spelling);
  }

  void keep(std::string_view spelling) {
    if (!std::ranges::all_of(values_, [](float value) { return std::isfinite(value); })) {
      refuse("the next has a number that is not finite");
    }
    ++entries_;
    const std::optional<Word> word = word_spelled(spelling);
    if (word && words_.add(*word) == table_.rows())
      std::ranges::copy(values_, table_.add_row().begin());
  }

  std::optional<Word> word_spelled(std::string_view spelling) {
    if (spelling == any_number) return nlp::token_hash(any_number);
    text_.assign(spelling);
    const std::span<const Word> words = splitter_.split(text_, {});
    if (words.size() != 1) return std::nullopt;
    // Neither "'s" for "s", nor one year for every number.
    const bool whole = splitter_.spell(text_, {.lowercase = false}).front() == text_.text().view();
    return whole ? std::optional(words.front()) : std::nullopt;
  }

  ByteStream bytes_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t entries_ = 0;
  std::vector<std::string_view> fields_;
  std::vector<float> values_;
  nlp::TokenizedText text_;
  WordSplitter splitter_;
  Vocabulary words_;
  WeightTable table_{0, 1};
};

void write_words(OutputFile& file, const WeightTable& table, std::span<const std::string> spellings,
                 const auto& append_values) {
  const auto count = std::ranges::count_if(spellings, is_spelled);
  write_entries(file, fmt::format("{} {}\n", count, table.dimensions()), table.rows(),
                [&](std::size_t word, std::string& out) {
                  if (!is_spelled(spellings[word])) return;
                  out += spellings[word];
                  append_values(out, table.row(word));
                  out += '\n';
                });
}

}  // namespace

std::unique_ptr<const WordVectors> read_word_vectors(ByteStream bytes) {
  return VectorReader(std::move(bytes)).read();
}

void write_word2vec_text(OutputFile& file, const WeightTable& table,
                         std::span<const std::string> spellings) {
  write_words(file, table, spellings, [](std::string& out, std::span<const float> values) {
    for (const float value : values) fmt::format_to(std::back_inserter(out), " {}", value);
  });
}

void write_word2vec_binary(OutputFile& file, const WeightTable& table,
                           std::span<const std::string> spellings) {
  write_words(file, table, spellings, [](std::string& out, std::span<const float> values) {
    out += ' ';
    append_bytes(out, values);
  });
}

}  // namespace clotscan::embeddings
