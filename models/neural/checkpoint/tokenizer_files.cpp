// The vocabulary, from whichever file has it, and the settings beside it.
#include <sodium.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "models/neural/checkpoint/mapped_file.h"
#include "models/neural/checkpoint/parts.h"
#include "models/neural/checkpoint/sentencepiece_file.h"
#include "nlp/subwords/piece_index.h"
#include "nlp/subwords/unigram.h"
#include "nlp/subwords/wordpiece.h"

namespace clotscan::models::neural {
namespace {

using Encoder = std::shared_ptr<const nlp::SubwordEncoder>;
using Pieces = std::vector<std::string>;

[[noreturn]] void refuse(std::string_view file, std::string_view thing) {
  throw InputError(
      "{}: {} is not supported; use a checkpoint with BERT's or XLM-RoBERTa's tokeniser", file,
      thing);
}

// Such a token is found in the text before words are, which neither encoder does.
void refuse_added_words(const JsonValue& tokenizer, const JsonValue& settings) {
  const auto check = [](const JsonValue& token) {
    if (token["special"] && !token["special"].flag()) {
      refuse(token.file(), "the added token " + shown(token["content"].text()));
    }
  };
  tokenizer["added_tokens"].for_each_item(check);
  settings["added_tokens_decoder"].for_each_member(
      [&](const std::string&, const JsonValue& token) { check(token); });
}

void refuse_other_classes(const JsonValue& settings) {
  if (!settings["tokenizer_class"]) return;
  const std::string name = settings["tokenizer_class"].text();
  for (const char* known : {"BertTokenizer", "XLMRobertaTokenizer", "DistilBertTokenizer",
                            "ElectraTokenizer", "PreTrainedTokenizerFast", "TokenizersBackend"}) {
    if (name.starts_with(known)) return;
  }
  refuse(settings.file(), "the tokeniser " + shown(name));
}

Pieces lines_of(const MappedFile& file) {
  if (file.bytes().size() > JsonValue::most_bytes) refuse_damaged(file.name(), "over 64 MiB");
  Pieces lines;
  for (std::string_view rest = file.bytes(); !rest.empty();) {
    if (lines.size() == nlp::PieceIndex::most_pieces) refuse_damaged(file.name(), "too many lines");
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    lines.emplace_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

Pieces pieces_by_id(const JsonValue& vocabulary) {
  Pieces pieces;
  vocabulary.for_each_member([&](const std::string& piece, const JsonValue& value) {
    const std::size_t id = value.count();
    if (id >= nlp::PieceIndex::most_pieces) refuse_damaged(value.file(), "too large an ID");
    pieces.resize(std::max(pieces.size(), id + 1));
    pieces[id] = piece;
  });
  return pieces;
}

// An uncased vocabulary has no word with a capital, and a cased one has thousands.
bool is_cased(const Pieces& pieces) {
  return std::ranges::any_of(pieces, [](const std::string& piece) {
    return piece.size() > 1 && is_upper(piece[0]) && is_lower(piece[1]);
  });
}

// As in transformers, the settings overrule the normaliser that tokenizer.json describes.
nlp::WordPieceSettings wordpiece_settings(Pieces pieces, const JsonValue& normalizer,
                                          const JsonValue& settings) {
  if (normalizer && normalizer["type"].text() != "BertNormalizer") {
    refuse(normalizer.file(), "the normaliser " + shown(normalizer["type"].text()));
  }
  const auto flag = [&](std::string_view setting, std::string_view rule, bool otherwise) {
    if (settings[setting]) return settings[setting].flag();
    return normalizer[rule] ? normalizer[rule].flag() : otherwise;
  };
  const auto name_mark = [&](std::string& mark, std::string_view setting) {
    if (const JsonValue token = settings[setting]) {
      mark = token.is_text() ? token.text() : token["content"].text();
    }
  };
  const bool lower_case = flag("do_lower_case", "lowercase", !is_cased(pieces));
  nlp::WordPieceSettings made{
      .pieces = std::move(pieces),
      .spelling = {.lower_case = lower_case,
                   .strip_accents = flag("strip_accents", "strip_accents", lower_case),
                   .split_chinese = flag("tokenize_chinese_chars", "handle_chinese_chars", true)}};
  name_mark(made.unknown, "unk_token");
  name_mark(made.opening, "cls_token");
  name_mark(made.closing, "sep_token");
  return made;
}

std::string from_base64(const JsonValue& value) {
  const std::string text = value.text();
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    refuse_damaged(value.file(), "normalisation rules that are not Base64");
  }
  bytes.resize(size);
  return bytes;
}

nlp::UnigramSettings unigram_settings(const JsonValue& tokenizer) {
  nlp::UnigramSettings made;
  tokenizer["model"]["vocab"].for_each_item([&](const JsonValue& entry) {
    made.pieces.push_back(entry.item(0).text());
    made.scores.push_back(entry.item(1).real());
  });
  const auto take_rules = [&](const JsonValue& step) {
    if (step["precompiled_charsmap"]) made.rules = from_base64(step["precompiled_charsmap"]);
  };
  take_rules(tokenizer["normalizer"]);
  tokenizer["normalizer"]["normalizers"].for_each_item(take_rules);
  return made;
}

// Gives the encoders' errors their place.
template <typename Settings>
Encoder build(Encoder (*make)(Settings), Settings settings, const std::filesystem::path& file) {
  try {
    return make(std::move(settings));
  } catch (const InputError& error) {
    refuse_damaged(file.native(), error.what());
  }
}

}  // namespace

Encoder read_encoder(const std::filesystem::path& file) {
  const auto settings = JsonValue::read(file.parent_path() / tokenizer_settings_file);
  const auto tokenizer = file.extension() == ".json" ? JsonValue::read(file) : JsonValue();
  refuse_other_classes(settings);
  refuse_added_words(tokenizer, settings);

  const JsonValue model = tokenizer["model"];
  if (file.extension() == ".model") {
    return build(nlp::unigram_encoder, read_sentencepiece_file(MappedFile(file)), file);
  }
  if (model["vocab"].is_list())
    return build(nlp::unigram_encoder, unigram_settings(tokenizer), file);
  if (model["merges"]) refuse(file.native(), "byte-pair encoding");
  Pieces pieces = tokenizer ? pieces_by_id(model["vocab"]) : lines_of(MappedFile(file));
  return build(nlp::wordpiece_encoder,
               wordpiece_settings(std::move(pieces), tokenizer["normalizer"], settings), file);
}

}  // namespace clotscan::models::neural
