#include "models/checksum.h"

#include <sodium.h>

#include "corpora/error.h"

namespace clotscan::models {

std::string checksum(std::string_view bytes, std::string_view key) {
  if (sodium_init() < 0) throw Error("libsodium cannot start");
  std::string sum(checksum_size, '\0');
  crypto_generichash_blake2b(reinterpret_cast<unsigned char*>(sum.data()), sum.size(),
                             reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                             reinterpret_cast<const unsigned char*>(key.data()), key.size());
  return sum;
}

}  // namespace clotscan::models
