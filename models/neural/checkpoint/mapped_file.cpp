#include "models/neural/checkpoint/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace clotscan::models::neural {

MappedFile::MappedFile(const std::filesystem::path& path) : name_(path) {
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(path, error);
  if (!error && size > 0) {
    const int descriptor = open(name_.c_str(), O_RDONLY | O_CLOEXEC);
    const void* start =
        descriptor < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED) {
      error.assign(errno, std::generic_category());
    } else {
      bytes_ = {static_cast<const char*>(start), size};
    }
    if (descriptor >= 0) close(descriptor);
  }
  if (error) {
    throw InputError("{}: cannot read it ({}); copy the whole checkpoint", name_, error.message());
  }
  if (bytes_.starts_with("version https://git-lfs")) {
    munmap(const_cast<char*>(bytes_.data()), bytes_.size());
    throw InputError("{} is only a pointer to the real file; run `git lfs pull` there", name_);
  }
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void refuse_damaged(std::string_view file, std::string_view fault) {
  throw InputError("{}: the file is damaged ({}); copy or download it again", file, fault);
}

std::string shown(std::string_view name) {
  constexpr std::size_t longest = 100;
  return fmt::format("{:?}", name.substr(0, longest));
}

}  // namespace clotscan::models::neural
