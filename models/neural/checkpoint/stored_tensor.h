// A tensor as it lies in a file, and the readers of the files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/neural/checkpoint/mapped_file.h"
#include "models/neural/weights.h"

namespace clotscan::models::neural {

struct NumberType {
  std::string_view name;     // In safetensors.
  std::string_view storage;  // In PyTorch.
  std::size_t bytes = 0;
  float (*read)(const char*) = nullptr;  // Null for what cannot be a weight.
};

// By either name. Null if it is unknown.
const NumberType* find_number_type(std::string_view name);

// Nothing in it has been checked against anything else.
struct StoredTensor {
  const NumberType* type = nullptr;
  std::vector<std::size_t> shape;
  std::vector<std::size_t> strides;   // In numbers. Empty: the last index runs fastest.
  std::string_view bytes;             // From its first number on.
  std::shared_ptr<const void> owner;  // Of the bytes.
  std::string file;
};

using StoredTensors = std::map<std::string, StoredTensor, std::less<>>;

// Throws InputError if it reaches past its bytes, is larger than they are, or holds anything but
// finite floating-point numbers.
Tensor to_floats(const StoredTensor& stored, std::string_view name);

StoredTensors read_safetensors(const std::shared_ptr<const MappedFile>& file);
// What torch.save() wrote: a zip file since PyTorch 1.6, and a row of pickles before.
StoredTensors read_torch_file(const std::shared_ptr<const MappedFile>& file);

}  // namespace clotscan::models::neural
