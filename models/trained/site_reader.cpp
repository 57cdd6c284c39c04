#include "models/trained/site_reader.h"

#include <utility>

#include "nlp/lexicon/lexicon.h"

namespace clotscan::models {

std::vector<std::string> read_lexicons(std::span<const std::string> paths) {
  if (paths.empty()) return {};
  // Only now can an error name the file and the line.
  const nlp::Reader checked({.lexicons = {paths.begin(), paths.end()}});
  std::vector<std::string> lexicons;
  lexicons.reserve(paths.size());
  for (const std::string& path : paths) {
    lexicons.push_back(nlp::without_comments(nlp::read_site_file(path)));
  }
  return lexicons;
}

SiteReader::SiteReader(std::vector<std::string> lexicons)
    : lexicons_(std::move(lexicons)), reader_({.stored_lexicons = lexicons_}) {}

}  // namespace clotscan::models
