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

void classify_blocks(const char* bytes, char* lowered, std::span<ByteClasses> blocks) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  std::size_t at = 0;
  for (ByteClasses& block : blocks) {
    ByteClasses found;
    for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag), at += hn::Lanes(tag)) {
      const auto v = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(bytes) + at);
      const auto within = [&](std::uint8_t first, std::uint8_t count) HWY_ATTR {
        return hn::Lt(hn::Sub(v, hn::Set(tag, first)), hn::Set(tag, count));
      };
      const auto upper = within('A', 26);
      found.upper |= hn::BitsFromMask(tag, upper) << lane;
      found.lower |= hn::BitsFromMask(tag, within('a', 26)) << lane;
      found.digit |= hn::BitsFromMask(tag, within('0', 10)) << lane;
      found.blank |= hn::BitsFromMask(tag, hn::Or(within(' ', 1), within('\t', 1))) << lane;
      found.continuation |= hn::BitsFromMask(tag, within(0x80, 64)) << lane;
      hn::StoreU(hn::MaskedAddOr(v, upper, v, hn::Set(tag, 'a' - 'A')), tag,
                 reinterpret_cast<std::uint8_t*>(lowered) + at);
    }
    block = found;
  }
}

}  // namespace clotscan::nlp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clotscan::nlp {

HWY_EXPORT(classify_blocks);

void classify_bytes(const char* bytes, char* lowered, std::span<ByteClasses> blocks) {
  HWY_DYNAMIC_DISPATCH(classify_blocks)(bytes, lowered, blocks);
}

}  // namespace clotscan::nlp
#endif
