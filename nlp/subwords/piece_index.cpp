#include "nlp/subwords/piece_index.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "corpora/error.h"

namespace clotscan::nlp {

PieceIndex::PieceIndex(std::vector<std::string> pieces) : pieces_(std::move(pieces)) {
  if (pieces_.size() > most_pieces) {
    throw InputError("the vocabulary has more than {} pieces", most_pieces);
  }
  slots_.resize(std::bit_ceil(3 * pieces_.size() + 1));
  for (std::size_t id = 0; id < pieces_.size(); ++id) {
    const PieceHash hash(pieces_[id]);
    slots_[slot_of(hash, {}, pieces_[id])] = {hash.value(), static_cast<TokenId>(id)};
    longest_ = std::max(longest_, pieces_[id].size());
  }
}

}  // namespace clotscan::nlp
