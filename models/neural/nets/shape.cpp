#include "models/neural/nets/shape.h"

#include <algorithm>

namespace clotscan::models::neural {
namespace {

bool is_layer(std::size_t size) { return size > 0 && size <= widest_layer; }

bool is_within_limits(const LstmShape& shape) { return is_layer(shape.units); }

bool is_within_limits(const CnnShape& shape) {
  return is_layer(shape.filters) && !shape.widths.empty() && shape.widths.size() <= most_widths &&
         std::ranges::min(shape.widths) > 0 && std::ranges::max(shape.widths) <= widest_filter;
}

}  // namespace

void check_limits(const NetShape& shape) {
  if (!is_layer(shape.embedding) || shape.dense > widest_layer ||
      !std::visit([](const auto& encoder) { return is_within_limits(encoder); }, shape.encoder)) {
    throw InputError("a net's layers are 1 to {} wide, with 1 to {} filter widths of 1 to {}",
                     widest_layer, most_widths, widest_filter);
  }
}

void save(const NetShape& shape, ArchiveWriter& out) {
  const auto* const lstm = std::get_if<LstmShape>(&shape.encoder);
  out.flag(lstm != nullptr);
  if (lstm != nullptr) {
    out.number<std::uint64_t>(lstm->units);
    out.flag(lstm->bidirectional);
    out.choice(lstm->pooling);
  } else {
    const auto& cnn = std::get<CnnShape>(shape.encoder);
    out.numbers<std::uint64_t>(cnn.widths);
    out.number<std::uint64_t>(cnn.filters);
  }
  out.number<std::uint64_t>(shape.embedding);
  out.number<std::uint64_t>(shape.dense);
}

NetShape load_net_shape(ArchiveReader& in) {
  NetShape shape;
  if (in.flag()) {
    shape.encoder = LstmShape{in.number<std::uint64_t>(), in.flag(), in.choice(Pooling::last)};
  } else {
    shape.encoder = CnnShape{in.numbers<std::uint64_t>(), in.number<std::uint64_t>()};
  }
  shape.embedding = in.number<std::uint64_t>();
  shape.dense = in.number<std::uint64_t>();
  return shape;
}

}  // namespace clotscan::models::neural
