// Finds which beginnings of a text are pieces of a vocabulary.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/subwords/encoder.h"

namespace clotscan::nlp {

// Grows a byte at a time, so that every beginning of a text costs one look-up.
class PieceHash {
 public:
  PieceHash() = default;
  explicit PieceHash(std::string_view text) {
    for (const char c : text) add(c);
  }

  void add(char c) { value_ = (value_ ^ static_cast<unsigned char>(c)) * 0x9E3779B97F4A7C15; }
  [[nodiscard]] std::uint32_t value() const { return value_ >> 32; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

class PieceIndex {
 public:
  static constexpr std::size_t most_pieces = 1 << 22;

  // A piece's ID is its place. Of two equal pieces the later is found, as in Hugging Face's.
  explicit PieceIndex(std::vector<std::string> pieces);

  // The piece that is `prefix` and then `rest`. `hash` is of the two together.
  [[nodiscard]] std::optional<TokenId> find(PieceHash hash, std::string_view prefix,
                                            std::string_view rest) const {
    const TokenId id = slots_[slot_of(hash, prefix, rest)].id;
    return id < 0 ? std::nullopt : std::optional(id);
  }

  [[nodiscard]] std::optional<TokenId> find(std::string_view piece) const {
    return find(PieceHash(piece), {}, piece);
  }

  [[nodiscard]] const std::vector<std::string>& pieces() const { return pieces_; }
  [[nodiscard]] std::size_t longest() const { return longest_; }  // In bytes.

 private:
  struct Slot {
    std::uint32_t hash = 0;
    TokenId id = -1;
  };

  // Where the piece is, or would be put.
  [[nodiscard]] std::size_t slot_of(PieceHash hash, std::string_view prefix,
                                    std::string_view rest) const {
    for (std::size_t at = hash.value();; ++at) {
      at &= slots_.size() - 1;
      const Slot slot = slots_[at];
      if (slot.id < 0) return at;
      if (slot.hash != hash.value()) continue;
      const std::string_view piece = pieces_[slot.id];
      if (piece.starts_with(prefix) && piece.substr(prefix.size()) == rest) return at;
    }
  }

  std::vector<std::string> pieces_;
  std::vector<Slot> slots_;
  std::size_t longest_ = 0;
};

}  // namespace clotscan::nlp
