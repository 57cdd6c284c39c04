#include "models/neural/checkpoint/transfer.h"

#include <curl/curl.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <memory>
#include <span>

#include "corpora/error.h"

namespace clotscan::models::neural {
namespace {

constexpr long success = 200;
constexpr std::size_t git_hash_digits = 40;
constexpr std::size_t sha256_digits = 64;
constexpr std::size_t most_git_bytes = 64 << 20;
constexpr curl_off_t most_bytes = curl_off_t{16} << 30;

class Hash {
 public:
  explicit Hash(const EVP_MD* kind) {
    if (!state_ || EVP_DigestInit(state_.get(), kind) == 0) throw Error("OpenSSL cannot start");
  }

  void add(std::string_view bytes) { EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size()); }

  std::string hex() {
    std::array<unsigned char, EVP_MAX_MD_SIZE> sum{};
    unsigned size = 0;
    EVP_DigestFinal(state_.get(), sum.data(), &size);
    return fmt::format("{:02x}", fmt::join(std::span(sum).first(size), ""));
  }

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

std::string git_hash(std::string_view content) {
  Hash hash(EVP_sha1());
  hash.add(fmt::format("blob {}{}", content.size(), '\0'));
  hash.add(content);
  return hash.hex();
}

class Session {
 public:
  explicit Session(Transfer& transfer) : transfer_(transfer) {
    if (!curl_) throw Error("libcurl cannot start");
    constexpr long patience_seconds = 60;
    set(CURLOPT_URL, transfer.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, transfer.url.starts_with("http://") ? "http,https" : "https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 20L);
    set(CURLOPT_LOW_SPEED_LIMIT, 100L);
    set(CURLOPT_LOW_SPEED_TIME, patience_seconds);
    set(CURLOPT_MAXFILESIZE_LARGE, most_bytes);
    set(CURLOPT_USERAGENT, "clotscan");
    set(CURLOPT_WRITEFUNCTION, &Session::write);
    set(CURLOPT_WRITEDATA, this);
    // The library reads the proxy variables itself, and leaves these to its callers.
    set_from_environment(CURLOPT_CAPATH, "SSL_CERT_DIR");
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
      set_from_environment(CURLOPT_CAINFO, name);
    }
  }

  // The hash is asked for apart, as the hub's own client does: mirrors give it to HEAD alone.
  void run() {
    set(CURLOPT_NOBODY, 1L);
    const bool exists = perform();
    transfer_.commit = hash_in("X-Repo-Commit", 0);
    promised_ = promised_hash();
    if (promised_.empty()) {
      if (exists) transfer_.failure = "the hub gave no hash to check it by";
      return;
    }
    set(CURLOPT_HTTPGET, 1L);
    if (perform() && promised_ != (is_in_git() ? git_hash(small_file_) : sha256_.hex())) {
      transfer_.failure = "what came does not have the hash that the hub gave";
    }
  }

 private:
  bool perform() {
    const CURLcode result = curl_easy_perform(curl_.get());
    if (thrown_) std::rethrow_exception(thrown_);
    transfer_.status = status();
    const bool answered = result == CURLE_OK || result == CURLE_HTTP_RETURNED_ERROR;
    transfer_.failure = answered ? "" : curl_easy_strerror(result);
    return answered && transfer_.status == success;
  }

  [[nodiscard]] bool is_in_git() const { return promised_.size() == git_hash_digits; }

  void set(CURLoption option, auto value) { curl_easy_setopt(curl_.get(), option, value); }

  void set_from_environment(CURLoption option, const char* name) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') set(option, value);
  }

  [[nodiscard]] long status() const {
    long code = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &code);
    return code;
  }

  // Empty unless the header holds a hash. `answer` is 0 for the hub's own, and -1 for the last.
  [[nodiscard]] std::string hash_in(const char* name, int answer) const {
    curl_header* header = nullptr;
    if (curl_easy_header(curl_.get(), name, 0, CURLH_HEADER, answer, &header) != CURLHE_OK)
      return {};
    std::string value = header->value;
    if (value.starts_with("W/")) value.erase(0, 2);
    std::erase(value, '"');
    const bool is_hash = (value.size() == git_hash_digits || value.size() == sha256_digits) &&
                         value.find_first_not_of("0123456789abcdef") == std::string::npos;
    return is_hash ? value : "";
  }

  // The hub gives the hash as it sends a request on to its file store, whose own tag is not one.
  [[nodiscard]] std::string promised_hash() const {
    long redirects = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_REDIRECT_COUNT, &redirects);
    for (int answer = 0; answer <= redirects; ++answer) {
      if (std::string hash = hash_in("X-Linked-ETag", answer); !hash.empty()) return hash;
    }
    return hash_in("ETag", -1);
  }

  void receive(std::string_view piece) {
    if (status() != success) return;
    curl_off_t total = -1;
    curl_easy_getinfo(curl_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &total);
    if (total >= 0) progress_.bytes_total = total;
    progress_.bytes_done += piece.size();
    sha256_.add(piece);
    // Git's hash begins with the size, which may only be known at the end.
    if (is_in_git() && progress_.bytes_done <= most_git_bytes) small_file_ += piece;
    transfer_.receive(piece, progress_);
  }

  // An exception must not pass through the C library.
  static std::size_t write(char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
    auto& session = *static_cast<Session*>(self);
    try {
      session.receive({bytes, size});
      return size;
    } catch (...) {
      session.thrown_ = std::current_exception();
      return CURL_WRITEFUNC_ERROR;
    }
  }

  Transfer& transfer_;
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
  std::string promised_;
  Progress progress_;
  Hash sha256_{EVP_sha256()};
  std::string small_file_;
  std::exception_ptr thrown_;
};

}  // namespace

extern "C" void clotscan_transfer(Transfer& transfer) { Session(transfer).run(); }

}  // namespace clotscan::models::neural
