// The one file that knows cpp-httplib.
#include <httplib.h>

#include <thread>

#include "tools/server/http/guards.h"
#include "tools/server/http/listener.h"

namespace clotscan::server {
namespace {

// An open connection holds a thread even while it is idle, and a browser opens up to six.
constexpr std::size_t connection_threads = 192;
constexpr std::size_t most_waiting_connections = 256;
constexpr std::size_t longest_path = 256;
constexpr time_t transfer_timeout_seconds = 20;

class WireRequest final : public Request {
 public:
  WireRequest(const httplib::Request& request, const httplib::ContentReader* body)
      : request_(request), body_(body) {}

  [[nodiscard]] std::string_view method() const override { return request_.method; }
  [[nodiscard]] std::string_view path() const override { return request_.path; }
  [[nodiscard]] std::string_view client_address() const override { return request_.remote_addr; }
  [[nodiscard]] std::string query(const std::string& name) const override {
    return request_.get_param_value(name);
  }
  [[nodiscard]] std::string header(const std::string& name) const override {
    return request_.get_header_value(name);
  }

  void read_body(std::uint64_t most_bytes, const Receiver& receive) const override {
    if (body_ == nullptr) return;
    is_read_ = true;
    if (request_.is_multipart_form_data() || request_.has_header("Content-Encoding")) {
      throw Refusal(Status::unsupported_type, "send the body as it is, not as a form or packed");
    }
    const auto check_size = [&](std::uint64_t bytes) {
      if (bytes <= most_bytes) return;
      throw Refusal(Status::too_large, "the request is larger than the limit of {} bytes",
                    fmt::group_digits(most_bytes));
    };
    check_size(request_.get_header_value_u64("Content-Length"));
    std::uint64_t received = 0;
    const bool is_whole = (*body_)([&](const char* bytes, std::size_t size) {
      check_size(received += size);
      receive({bytes, size});
      return true;
    });
    if (!is_whole) throw Refusal(Status::bad_request, "the request was cut short; send it again");
  }

  // The library would do so after the response, and might take the next request along with it.
  void skip_unread_body() const {
    if (!is_read_ && !request_.is_multipart_form_data()) {
      (*body_)([](const char*, std::size_t) { return true; });
    }
  }

 private:
  const httplib::Request& request_;
  const httplib::ContentReader* body_;
  mutable bool is_read_ = false;
};

// A browser's DELETE states no length. The library would take what follows for its body, and so
// swallow the connection's next request.
void declare_empty_body(const httplib::Request& request) {
  if (request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) return;
  const_cast<httplib::Request&>(request).set_header("Content-Length", "0");
}

void send_file(const std::shared_ptr<std::ifstream>& file, const std::string& content_type,
               httplib::Response& wire) {
  const auto size = static_cast<std::size_t>(file->seekg(0, std::ios::end).tellg());
  wire.set_content_provider(size, content_type,
                            [file](std::size_t offset, std::size_t left, httplib::DataSink& sink) {
                              std::string piece(std::min(left, std::size_t{1} << 18), '\0');
                              return file->seekg(static_cast<std::streamoff>(offset))
                                         .read(piece.data(), std::ssize(piece)) &&
                                     sink.write(piece.data(), piece.size());
                            });
}

void send(Response response, httplib::Response& wire) {
  wire.status = static_cast<int>(response.status);
  for (const auto& [name, value] : response.headers) wire.set_header(name, value);
  if (response.file) {
    send_file(response.file, response.content_type, wire);
  } else if (!response.content_type.empty()) {
    wire.set_content(std::move(response.body), response.content_type);
  }
}

std::unique_ptr<httplib::Server> make_server(const Endpoint& endpoint) {
  if (!endpoint.has_tls()) return std::make_unique<httplib::Server>();
  auto server =
      std::make_unique<httplib::SSLServer>(endpoint.certificate.c_str(), endpoint.key.c_str());
  if (server->is_valid()) return server;
  throw InputError("{}, {}: not a certificate and its key; both must be readable PEM files",
                   endpoint.certificate, endpoint.key);
}

class HttplibListener final : public Listener {
 public:
  explicit HttplibListener(const Endpoint& endpoint);

  ~HttplibListener() override {
    if (!thread_.joinable()) return;
    server_->stop();
    thread_.join();
  }

  [[nodiscard]] std::uint16_t port() const override { return static_cast<std::uint16_t>(port_); }
  void start(Handler handler) override;

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
  Handler handler_;
  std::thread thread_;
};

HttplibListener::HttplibListener(const Endpoint& endpoint) : server_(make_server(endpoint)) {
  httplib::Server& server = *server_;
  server.new_task_queue = [] {
    return new httplib::ThreadPool(connection_threads, 0, most_waiting_connections);
  };
  server.set_tcp_nodelay(true).set_payload_max_length(largest_body);
  server.set_read_timeout(transfer_timeout_seconds).set_write_timeout(transfer_timeout_seconds);
  // The library's default, SO_REUSEPORT, would let two servers share a port and its requests.
  server.set_socket_options(
      [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  httplib::Headers headers;
  for (const auto& [name, value] : protective_headers) headers.emplace(name, value);
  server.set_default_headers(std::move(headers));

  if (endpoint.port == 0) {
    port_ = server.bind_to_any_port(endpoint.address);
  } else if (server.bind_to_port(endpoint.address, endpoint.port)) {
    port_ = endpoint.port;
  }
  if (port_ <= 0) {
    throw Error("cannot listen on port {} of {}; check the address, or choose another with --port",
                endpoint.port, endpoint.address);
  }
}

void HttplibListener::start(Handler handler) {
  using Routing = httplib::Server::HandlerResponse;
  handler_ = std::move(handler);
  httplib::Server& server = *server_;

  // The library reads a body into memory before it calls an ordinary handler. So requests are
  // answered before routing, or else by a handler that streams and that matches every path.
  server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& wire) {
    declare_empty_body(request);
    const std::string& method = request.method;
    if (request.path.size() > longest_path) {
      wire.status = httplib::StatusCode::UriTooLong_414;
    } else if (method == "POST" || method == "PUT" || method == "PATCH") {
      return Routing::Unhandled;
    } else if (request.get_header_value("Content-Length") != "0") {
      wire.status = httplib::StatusCode::BadRequest_400;
    } else {
      send(handler_(WireRequest(request, nullptr)), wire);
    }
    return Routing::Handled;
  });
  const auto streaming = [this](const httplib::Request& request, httplib::Response& wire,
                                const httplib::ContentReader& body) {
    const WireRequest streamed(request, &body);
    Response response = handler_(streamed);
    // A refusal is sent at once, and tells the client to close the connection.
    if (response.status < Status::bad_request) streamed.skip_unread_body();
    send(std::move(response), wire);
  };
  const std::string any_path = R"([\s\S]*)";
  server.Post(any_path, streaming).Put(any_path, streaming).Patch(any_path, streaming);
  server.set_error_handler([](const httplib::Request&, httplib::Response& wire) {
    if (!wire.body.empty()) return;
    wire.set_content(fmt::format(R"({{"error":"{}"}})", httplib::status_message(wire.status)),
                     "application/json");
  });

  thread_ = std::thread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();
}

}  // namespace

Listener* clotscan_new_listener(const Endpoint& endpoint) { return new HttplibListener(endpoint); }

}  // namespace clotscan::server
