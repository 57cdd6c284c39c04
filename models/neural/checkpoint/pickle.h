// Reads the part of Python's pickle format that a file of PyTorch weights needs. It calls nothing:
// a pickle that names anything but a dictionary, a tensor or a storage is refused.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "models/neural/checkpoint/mapped_file.h"

namespace clotscan::models::neural {

struct PickleValue {
  enum class Kind : std::uint8_t {
    other,       // None, a float, or a number beyond 64 bits.
    number,      // Booleans too.
    text,        // Bytes too.
    name,        // Of a class or a function, in `text`, without its module.
    sequence,    // A tuple or a list.
    dictionary,  // `items` are keys and values by turns.
    storage,     // `items` are "storage", a class, a key, a device and a count of numbers.
    tensor,      // `items` are a storage, an offset, a shape and strides.
  };

  Kind kind = Kind::other;
  std::int64_t number = 0;
  std::string_view text;
  std::vector<const PickleValue*> items;
};

// Views the cursor's bytes. Values may refer to one another in circles.
class Pickle {
 public:
  static constexpr std::size_t most_steps = 1 << 20;  // BERT-large takes about 15,000.

  // Reads one pickle, and leaves the cursor after it.
  explicit Pickle(ByteCursor& in);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  [[nodiscard]] const PickleValue& root() const { return *root_; }

 private:
  std::deque<PickleValue> values_;
  const PickleValue* root_;
};

}  // namespace clotscan::models::neural
