#include "tools/server/throttle.h"

#include <sodium.h>

#include <algorithm>
#include <bit>

#include "tools/server/credentials.h"

namespace clotscan::server {

Throttle::Throttle(int burst, Clock::duration interval)
    : burst_(burst), interval_(interval), rested_at_(std::size_t{1} << 16) {
  start_sodium();
  randombytes_buf(salt_.data(), salt_.size());
}

Throttle::Clock::duration Throttle::take(std::string_view key, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  Clock::time_point& rested_at = slot(key);
  const Clock::time_point after = std::max(rested_at, now) + interval_;
  const Clock::duration wait = after - now - burst_ * interval_;
  if (wait > Clock::duration::zero()) return wait;
  rested_at = after;
  return Clock::duration::zero();
}

void Throttle::give_back(std::string_view key) {
  const std::scoped_lock lock(mutex_);
  slot(key) -= interval_;
}

Throttle::Clock::time_point& Throttle::slot(std::string_view key) {
  std::array<unsigned char, crypto_shorthash_BYTES> hash{};
  crypto_shorthash(hash.data(), reinterpret_cast<const unsigned char*>(key.data()), key.size(),
                   salt_.data());
  return rested_at_[std::bit_cast<std::uint64_t>(hash) % rested_at_.size()];
}

}  // namespace clotscan::server
