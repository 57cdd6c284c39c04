// What `hybrid` sees of a report. It depends on no label and no model, so compute it once.
// Model files hold these numbers: the meaning of one must never change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nlp/reading.h"
#include "nlp/text/tokenizer.h"

namespace clotscan::hybrid {

inline constexpr int bucket_bits = 18;
inline constexpr std::size_t bucket_count = std::size_t{1} << bucket_bits;

// Neither list has a number twice.
struct Features {
  Label read_as = Label::no_vte;
  std::vector<std::uint32_t> facts;  // Hashes of what the reader found, such as "vessel soleal".
  std::vector<std::uint32_t> words;  // Each word hashed to one of the buckets.
  bool flagged = false;              // For review, by the reader.
};

// For one thread.
class FeatureExtractor {
 public:
  // The reading must have a label. The result is valid until the next call.
  const Features& extract(const nlp::Reading& reading, std::span<const nlp::Token> tokens);

 private:
  void find_words(std::span<const nlp::Token> tokens);

  Features features_;
  // For each bucket, the last text that had it.
  std::vector<std::uint8_t> last_seen_ = std::vector<std::uint8_t>(bucket_count);
  std::uint8_t text_number_ = 0;
};

}  // namespace clotscan::hybrid
