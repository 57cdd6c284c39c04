#include "nlp/text/byte_classes.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nlp/text/byte_classes.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace clotscan::nlp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void classify_blocks(const char* bytes, std::span<ByteClasses> blocks) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  const auto* next = reinterpret_cast<const std::uint8_t*>(bytes);
  for (ByteClasses& block : blocks) {
    block = {};
    for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag), next += hn::Lanes(tag)) {
      const auto v = hn::LoadU(tag, next);
      const auto within = [&](std::uint8_t first, std::uint8_t count) HWY_ATTR {
        return hn::BitsFromMask(tag, hn::Lt(hn::Sub(v, hn::Set(tag, first)), hn::Set(tag, count)))
               << lane;
      };
      block.lower |= within('a', 26);
      block.upper |= within('A', 26);
      block.digit |= within('0', 10);
      block.blank |= within(' ', 1) | within('\t', 1);
      block.continuation |= within(0x80, 64);
    }
  }
}

}  // namespace clotscan::nlp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::nlp {

HWY_EXPORT(classify_blocks);

void classify_bytes(const char* bytes, std::span<ByteClasses> blocks) {
  HWY_DYNAMIC_DISPATCH(classify_blocks)(bytes, blocks);
}

}  // namespace clotscan::nlp
#endif
