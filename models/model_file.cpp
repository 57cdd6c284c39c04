#include "models/model_file.h"

#include <sodium.h>

#include <filesystem>
#include <fstream>

#include "models/evidence.h"

namespace clotscan::models {
namespace {

// As in PNG, the bytes around the name show a transfer that treated the file as text.
constexpr std::string_view signature =
    "\x89"
    "CLOTSCAN\r\n\x1a";
constexpr std::size_t checksum_size = 32;
constexpr std::size_t header_size =
    signature.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t) + checksum_size;

// BLAKE2b-256.
std::string checksum(std::string_view bytes) {
  if (sodium_init() < 0) throw Error("libsodium cannot start");
  std::string sum(checksum_size, '\0');
  crypto_generichash_blake2b(reinterpret_cast<unsigned char*>(sum.data()), sum.size(),
                             reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                             nullptr, 0);
  return sum;
}

std::string read_bytes(std::ifstream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(file.gcount());
  return bytes;
}

}  // namespace

std::string seal_model(std::string_view kind, const ArchiveWriter& content) {
  ArchiveWriter label;
  label.string(kind);
  const std::string payload = label.bytes() + content.bytes();
  ArchiveWriter numbers;
  numbers.number<std::uint32_t>(model_format_version);
  numbers.number<std::uint64_t>(payload.size());
  return std::string(signature) + numbers.bytes() + checksum(payload) + payload;
}

ModelFile::ModelFile(const std::string& path, std::string_view kind) : path_(path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (!file.is_open()) {
    throw InputError("{}: cannot read the model ({}); check the path given to --model", path,
                     error ? error.message() : std::generic_category().message(errno));
  }

  const std::string header = read_bytes(file, header_size);
  constexpr std::size_t name_size = signature.find('\r');
  if (!signature.starts_with(std::string_view(header).substr(0, name_size))) {
    throw InputError("{}: not a Clotscan model; make one with 'clotscan train'", path);
  }
  const auto require_size = [&](bool enough) {
    if (!enough) throw InputError("{}: the model file is cut short; copy it again", path);
  };
  require_size(header.size() == header_size);
  ArchiveReader numbers(std::string_view(header).substr(signature.size()), path);
  numbers.require(header.starts_with(signature), "it was copied as text");
  const auto version = numbers.number<std::uint32_t>();
  numbers.require(version > 0, "it has no format version");
  if (version > model_format_version) {
    throw InputError("{}: the model has format {}, and this release reads up to {}; use a newer "
                     "Clotscan", path, version, model_format_version);
  }
  const auto payload_size = numbers.number<std::uint64_t>();
  require_size(size - header_size >= payload_size);
  numbers.require(size - header_size == payload_size, "bytes after its end");
  payload_ = read_bytes(file, payload_size);
  const std::string sum = checksum(payload_);
  numbers.require(header.ends_with(sum), "its checksum does not match");
  fingerprint_ = fmt::format("{:08x}", ArchiveReader(sum, path).number<std::uint32_t>());

  if (const std::string_view found = ArchiveReader(payload_, path).string(); found != kind) {
    throw InputError("{}: the file holds a {}, and this command needs a {}", path,
                     fold_white_space(found), kind);
  }
}

ArchiveReader ModelFile::content() const {
  ArchiveReader in(payload_, path_);
  in.string();
  return in;
}

}  // namespace clotscan::models
