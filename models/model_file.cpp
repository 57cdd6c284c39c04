#include "models/model_file.h"

#include <filesystem>
#include <fstream>
#include <utility>

#include "models/checksum.h"
#include "models/evidence.h"
#include "models/model_signature.h"

namespace clotscan::models {
namespace {

constexpr std::size_t header_size =
    signature.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t) + checksum_size;

// Checks everything but the checksum, which it returns. `size` is that of the whole file.
std::string_view check_header(std::string_view header, std::uint64_t size,
                              const std::string& name) {
  if (!signature.starts_with(header.substr(0, signature_start.size()))) {
    throw InputError("{}: not a Clotscan model; make one with 'clotscan train'", name);
  }
  const auto require_size = [&](bool enough) {
    if (!enough) throw InputError("{}: the model file is cut short; copy it again", name);
  };
  require_size(header.size() == header_size);
  ArchiveReader numbers(header.substr(signature.size()), name);
  numbers.require(header.starts_with(signature), "it was copied as text");
  const auto version = numbers.number<std::uint32_t>();
  numbers.require(version > 0, "it has no format version");
  if (version > model_format_version) {
    throw InputError(
        "{}: the model has format {}, and this release reads up to {}; use a newer Clotscan", name,
        version, model_format_version);
  }
  const auto payload_size = numbers.number<std::uint64_t>();
  require_size(size - header_size >= payload_size);
  numbers.require(size - header_size == payload_size, "bytes after its end");
  return header.substr(header_size - checksum_size);
}

// The header comes first, so that an archive given in a model's place is refused unread.
std::string read_model(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (!file.is_open()) {
    throw InputError("{}: cannot read the model ({}); check the path", path,
                     error ? error.message() : std::generic_category().message(errno));
  }
  const auto read_start = [&](std::size_t count) {
    std::string bytes(count, '\0');
    file.seekg(0).read(bytes.data(), static_cast<std::streamsize>(count));
    bytes.resize(file.gcount());
    return bytes;
  };
  check_header(read_start(header_size), size, path);
  return read_start(size);
}

}  // namespace

std::string seal_model(std::string_view kind, const ArchiveWriter& content) {
  ArchiveWriter label;
  label.string(kind);
  // The content may be gigabytes, so it is copied once, behind room for the header.
  std::string file = std::string(header_size, '\0') + label.bytes();
  file += content.bytes();
  const std::string_view payload = std::string_view(file).substr(header_size);
  ArchiveWriter numbers;
  numbers.number<std::uint32_t>(model_format_version);
  numbers.number<std::uint64_t>(payload.size());
  file.replace(0, header_size, std::string(signature) + numbers.bytes() + checksum(payload));
  return file;
}

ModelFile::ModelFile(const std::string& path, std::string_view kind)
    : ModelFile(read_model(path), path, kind) {}

ModelFile ModelFile::from_bytes(std::string bytes, std::string name, std::string_view kind) {
  return {std::move(bytes), std::move(name), kind};
}

ModelFile::ModelFile(std::string bytes, std::string name, std::string_view kind)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
  const std::string_view all = bytes_;
  const std::string_view sum = check_header(all.substr(0, header_size), all.size(), name_);
  ArchiveReader in(all.substr(header_size), name_);
  in.require(sum == checksum(all.substr(header_size)), "its checksum does not match");
  fingerprint_ = fmt::format("{:08x}", ArchiveReader(sum, name_).number<std::uint32_t>());

  if (const std::string_view found = in.string(); found != kind) {
    throw InputError("{}: the file holds a {}, and this command needs a {}", name_,
                     fold_white_space(found), kind);
  }
}

ArchiveReader ModelFile::content() const {
  ArchiveReader in(std::string_view(bytes_).substr(header_size), name_);
  in.string();  // The kind.
  return in;
}

}  // namespace clotscan::models
