// The length of a JSON header, the header, and the tensors' bytes.
#include "models/neural/checkpoint/json_value.h"
#include "models/neural/checkpoint/stored_tensor.h"

namespace clotscan::models::neural {

StoredTensors read_safetensors(const std::shared_ptr<const MappedFile>& file) {
  ByteCursor in{file->bytes(), file->name()};
  const JsonValue header(in.take(in.number<std::uint64_t>()), file->name());
  StoredTensors tensors;
  std::size_t total = 0;
  header.for_each_member([&](const std::string& name, const JsonValue& entry) {
    if (name == "__metadata__") return;
    const std::size_t start = entry["data_offsets"].item(0).count();
    const std::size_t end = entry["data_offsets"].item(1).count();
    in.require(start <= end && end <= in.rest.size(), "it ends too soon");
    total += end - start;
    StoredTensor& tensor = tensors[name] = {.type = find_number_type(entry["dtype"].text()),
                                            .bytes = in.rest.substr(start, end - start),
                                            .owner = file,
                                            .file = file->name()};
    std::size_t size = tensor.type == nullptr ? 0 : tensor.type->bytes;
    entry["shape"].for_each_item(
        [&](const JsonValue& extent) { size *= tensor.shape.emplace_back(extent.count()); });
    in.require(tensor.type == nullptr || size == end - start, "a tensor of the wrong size");
  });
  in.require(total == in.rest.size(), "its tensors do not add up to its size");
  return tensors;
}

}  // namespace clotscan::models::neural
