// Turns a report into the numbers that a neural net reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "corpora/archive.h"

namespace clotscan::nlp {

using TokenId = std::int32_t;

// The tokeniser of a pretrained checkpoint. Immutable, so threads share one.
class SubwordEncoder {
 public:
  virtual ~SubwordEncoder() = default;

  // Appends the IDs of the whole text, without the two marks below.
  virtual void encode(std::string_view text, std::vector<TokenId>& ids) const = 0;

  [[nodiscard]] virtual TokenId opening() const = 0;   // [CLS] or <s>.
  [[nodiscard]] virtual TokenId closing() const = 0;   // [SEP] or </s>.
  [[nodiscard]] virtual std::size_t size() const = 0;  // Every ID is below it.

  virtual void save(ArchiveWriter& out) const = 0;
};

std::shared_ptr<const SubwordEncoder> load_subword_encoder(ArchiveReader& in);

}  // namespace clotscan::nlp
