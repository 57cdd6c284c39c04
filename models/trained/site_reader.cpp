#include "models/trained/site_reader.h"

#include <fstream>
#include <utility>

namespace clotscan::models {

std::vector<std::string> read_lexicons(std::span<const std::string> paths) {
  if (paths.empty()) return {};
  // Only now can an error name the file and the line.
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
    : lexicons_(std::move(lexicons)), reader_({.stored_lexicons = lexicons_}) {}

}  // namespace clotscan::models
