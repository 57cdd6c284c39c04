// A model hub on the loopback address, which answers as Hugging Face's does.
#pragma once

#include <fmt/ranges.h>
#include <netinet/in.h>
#include <openssl/evp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace clotscan::test {

inline std::string hex_digest(const char* kind, std::string_view bytes) {
  std::vector<unsigned char> sum(EVP_MAX_MD_SIZE);
  std::size_t size = 0;
  EVP_Q_digest(nullptr, kind, nullptr, bytes.data(), bytes.size(), sum.data(), &size);
  sum.resize(size);
  return fmt::format("{:02x}", fmt::join(sum, ""));
}

class MockHub {
 public:
  static constexpr std::string_view commit = "0123456789012345678901234567890123456789";

  MockHub() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* plain = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(socket_, plain, size) != 0 || listen(socket_, 4) != 0)
      throw std::runtime_error("no port");
    getsockname(socket_, plain, &size);
    url = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    thread_ = std::thread([this] { serve(); });
  }
  MockHub(const MockHub&) = delete;
  MockHub& operator=(const MockHub&) = delete;
  ~MockHub() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  std::vector<std::string> requests() {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

  std::string url;
  std::map<std::string, std::string> files;  // Of every model.
  // May change an answer, head and body, on its way out.
  std::function<void(const std::string& path, std::string& answer)> meddle = [](auto&, auto&) {};

 private:
  // Weights are sent on to a file store, whose own tag looks like a hash and is not the file's.
  std::string answer(const std::string& path) {
    const auto reply = [](int status, std::string_view header, std::string_view body = "") {
      return fmt::format("HTTP/1.1 {} -\r\n{}\r\nX-Repo-Commit: {}\r\nContent-Length: {}\r\n\r\n{}",
                         status, header, commit, body.size(), body);
    };
    const auto found = files.find(path.substr(path.rfind('/') + 1));
    if (found == files.end()) return reply(404, "X-Error-Code: EntryNotFound", "Entry not found");
    const auto& [name, body] = *found;
    if (path.find("/store/") != std::string::npos) {
      return reply(200, fmt::format("ETag: \"{}\"", std::string(64, 'a')), body);
    }
    if (name.ends_with(".safetensors") || name.ends_with(".bin")) {
      return reply(302,
                   fmt::format("Location: /store/{}\r\nX-Linked-ETag: \"{}\"", name,
                               hex_digest("SHA256", body)),
                   "Found");
    }
    const std::string blob = fmt::format("blob {}{}{}", body.size(), '\0', body);
    return reply(200, fmt::format("ETag: W/\"{}\"", hex_digest("SHA1", blob)), body);
  }

  void serve() {
    for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
      std::string request;
      for (char c = 0; !request.ends_with("\r\n\r\n") && read(client, &c, 1) == 1;) request += c;
      const std::size_t start = request.find(' ') + 1;
      const std::string path = request.substr(start, request.find(" HTTP/") - start);
      const std::scoped_lock lock(mutex_);
      requests_.push_back(path);
      std::string bytes = answer(path);
      bytes.insert(bytes.find('\n') + 1, "Connection: close\r\n");
      meddle(path, bytes);
      if (request.starts_with("HEAD") && !bytes.empty()) bytes.resize(bytes.find("\r\n\r\n") + 4);
      send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
  }

  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

}  // namespace clotscan::test
