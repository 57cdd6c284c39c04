#include "models/trained/site_reader.h"

#include <cstdio>
#include <fstream>
#include <memory>
#include <utility>

#include "corpora/error.h"

namespace clotscan::models {
namespace {

// The reader takes lexicons as files. These have no name, and are gone once closed.
nlp::Reader reader_with(std::span<const std::string> lexicons) {
  std::vector<std::unique_ptr<std::FILE, int (*)(std::FILE*)>> files;
  nlp::ReaderOptions options;
  for (const std::string& lexicon : lexicons) {
    std::FILE* const file = files.emplace_back(std::tmpfile(), std::fclose).get();
    if (file == nullptr || std::fwrite(lexicon.data(), 1, lexicon.size(), file) < lexicon.size() ||
        std::fflush(file) != 0) {
      throw OutputError("cannot unpack the model's lexicon; make /tmp writable, with free space");
    }
    options.lexicons.emplace_back(fmt::format("/dev/fd/{}", fileno(file)));
  }
  return nlp::Reader(options);
}

}  // namespace

std::vector<std::string> read_lexicons(std::span<const std::string> paths) {
  if (paths.empty()) return {};
  const nlp::Reader checked({.lexicons = {paths.begin(), paths.end()}});
  std::vector<std::string> lexicons;
  for (const std::string& path : paths) {
    std::ifstream file(path, std::ios::binary);
    std::string& entries = lexicons.emplace_back();
    for (std::string line; std::getline(file, line);) {
      const std::size_t first = line.find_first_not_of(" \t\xEF\xBB\xBF");
      if (first != std::string::npos && line[first] != '#') entries += line + '\n';
    }
  }
  return lexicons;
}

SiteReader::SiteReader(std::vector<std::string> lexicons)
    : lexicons_(std::move(lexicons)), reader_(reader_with(lexicons_)) {}

}  // namespace clotscan::models
