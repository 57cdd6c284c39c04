// Every password that the server hashes passes here, so that guessing is slow and takes little
// memory.
#pragma once

#include <semaphore>
#include <string>
#include <string_view>

#include "tools/server/throttle.h"

namespace clotscan::server {

// Any thread may make any call. Too many tries are a Refusal.
class PasswordGate {
 public:
  struct Attempt {
    std::string_view name;
    std::string_view address;
    std::string_view password;
  };

  // `hash` is empty if nobody can sign in with this name. A right password uses up no try.
  bool matches(const Attempt& attempt, const std::string& hash);
  std::string hash(std::string_view password);

 private:
  class Turn;

  Throttle by_name_{5, std::chrono::seconds(60)};
  Throttle by_address_{30, std::chrono::seconds(5)};
  std::counting_semaphore<> hashing_{2};
};

}  // namespace clotscan::server
