#include "tools/server/password_gate.h"

#include <algorithm>

#include "corpora/ascii.h"
#include "tools/server/credentials.h"
#include "tools/server/http/message.h"

namespace clotscan::server {
namespace {

void take_try(Throttle& throttle, std::string_view key) {
  const auto wait = throttle.take(key, Throttle::Clock::now());
  if (wait == wait.zero()) return;
  throw Refusal(Status::too_many_requests, "too many wrong passwords; try again in {} seconds",
                std::chrono::ceil<std::chrono::seconds>(wait).count());
}

}  // namespace

class PasswordGate::Turn {
 public:
  explicit Turn(PasswordGate& gate) : hashing_(gate.hashing_) {
    if (hashing_.try_acquire_for(std::chrono::seconds(10))) return;
    throw Refusal(Status::unavailable, "the server is busy with other sign-ins; try again");
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { hashing_.release(); }

 private:
  std::counting_semaphore<>& hashing_;
};

bool PasswordGate::matches(const Attempt& attempt, const std::string& hash) {
  // Names match in any case, so every spelling must draw on the same tries.
  const std::string name = lowered(std::string(attempt.name));
  // Taken before the check, or many tries at once would all get through.
  take_try(by_address_, attempt.address);
  take_try(by_name_, name);
  const Turn turn(*this);
  if (!password_matches(hash, attempt.password)) return false;
  by_address_.give_back(attempt.address);
  by_name_.give_back(name);
  return true;
}

std::string PasswordGate::hash(std::string_view password) {
  const Turn turn(*this);
  return hash_password(password);
}

}  // namespace clotscan::server
