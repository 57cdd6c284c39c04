#include "models/neural/checkpoint/sentencepiece_file.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "nlp/subwords/piece_index.h"

namespace clotscan::models::neural {
namespace {

// The numbers of the fields in sentencepiece_model.proto.
constexpr std::uint64_t model_piece = 1;
constexpr std::uint64_t model_trainer = 2;
constexpr std::uint64_t model_normalizer = 3;
constexpr std::uint64_t piece_text = 1;
constexpr std::uint64_t piece_score = 2;
constexpr std::uint64_t trainer_type = 3;
constexpr std::uint64_t normalizer_rules = 2;

std::uint64_t varint(ByteCursor& in) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    in.require(shift < 64, "not a SentencePiece model");
    const std::uint64_t byte = in.number<std::uint8_t>();
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

// Calls visit(number, bytes) for each field of a Protocol Buffers message.
void for_each_field(ByteCursor in, const auto& visit) {
  enum WireType : std::uint8_t { number = 0, eight_bytes = 1, sized = 2, four_bytes = 5 };
  while (!in.rest.empty()) {
    const std::uint64_t tag = varint(in);
    const std::uint64_t type = tag & 7;
    std::size_t size = type == four_bytes ? 4 : 8;
    if (type == sized) {
      size = varint(in);
    } else if (type == number) {
      ByteCursor after = in;
      varint(after);
      size = in.rest.size() - after.rest.size();
    } else {
      in.require(type == four_bytes || type == eight_bytes, "not a SentencePiece model");
    }
    visit(tag >> 3, ByteCursor{in.take(size), in.file});
  }
}

}  // namespace

nlp::UnigramSettings read_sentencepiece_file(const MappedFile& file) {
  constexpr std::uint64_t unigram = 1;
  // An empty place first, which moves every piece on by one.
  nlp::UnigramSettings made{.pieces = {""}, .scores = {0}};
  const ByteCursor in{file.bytes(), file.name()};
  for_each_field(in, [&](std::uint64_t part, ByteCursor message) {
    if (part == model_piece) {
      in.require(made.pieces.size() < nlp::PieceIndex::most_pieces, "too many pieces");
      made.pieces.emplace_back();
      made.scores.emplace_back();
    }
    for_each_field(message, [&](std::uint64_t field, ByteCursor value) {
      if (part == model_piece && field == piece_text) made.pieces.back() = value.rest;
      if (part == model_piece && field == piece_score) made.scores.back() = value.number<float>();
      if (part == model_normalizer && field == normalizer_rules) made.rules = value.rest;
      if (part == model_trainer && field == trainer_type && varint(value) != unigram) {
        throw InputError("{} is not a unigram model; use XLM-RoBERTa's own tokeniser", in.file);
      }
    });
  });
  in.require(made.pieces.size() > 3 && made.pieces[1] == "<unk>" && made.pieces[2] == "<s>" &&
                 made.pieces[3] == "</s>",
             "its pieces do not begin with <unk>, <s> and </s>");
  std::ranges::copy(std::array{"<s>", "<pad>", "</s>", "<unk>"}, made.pieces.begin());
  made.pieces.emplace_back("<mask>");
  made.scores.push_back(0);
  return made;
}

}  // namespace clotscan::models::neural
