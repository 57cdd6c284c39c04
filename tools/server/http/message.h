// A request and its response, as the rest of the server sees them.
#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpora/error.h"

namespace clotscan::server {

enum class Status : std::uint16_t {
  ok = 200,
  accepted = 202,
  no_content = 204,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  too_large = 413,
  unsupported_type = 415,
  unprocessable = 422,
  too_many_requests = 429,
  internal_error = 500,
  unavailable = 503,
  insufficient_storage = 507,
};

// Its message is shown to the caller.
class Refusal : public Error {
 public:
  template <typename... Args>
  Refusal(Status status, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), status_(status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

class Request {
 public:
  using Receiver = std::function<void(std::string_view piece)>;

  virtual ~Request() = default;

  [[nodiscard]] virtual std::string_view method() const = 0;
  [[nodiscard]] virtual std::string_view path() const = 0;
  [[nodiscard]] virtual std::string_view client_address() const = 0;
  // Each is empty if it is absent.
  [[nodiscard]] virtual std::string query(const std::string& name) const = 0;
  [[nodiscard]] virtual std::string header(const std::string& name) const = 0;

  // Nothing of the body is read before this call, so a refused caller costs no memory.
  virtual void read_body(std::uint64_t most_bytes, const Receiver& receive) const = 0;
};

struct Response {
  Status status = Status::no_content;
  std::string content_type;
  std::string body;
  std::shared_ptr<std::ifstream> file;  // Sent in place of `body`.
  std::vector<std::pair<std::string, std::string>> headers;
};

}  // namespace clotscan::server
