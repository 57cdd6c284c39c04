// Tokenises reports with a checkpoint's tokeniser: `subword_timer CHECKPOINT TEXTS`.
//
// TEXTS holds texts that each end in the byte 0xFF, which UTF-8 never uses. It prints the seconds
// that encoding took, and then a line of IDs for each text, as peer_tokenizers.py does.

#include <fmt/ranges.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "models/neural/checkpoint/checkpoint.h"
#include "models/neural/checkpoint/parts.h"

namespace clotscan {
namespace {

void time_encoding(const std::string& checkpoint, const std::string& path) {
  namespace neural = models::neural;
  const auto folder = neural::find_checkpoint(checkpoint);
  const auto encoder = neural::read_encoder(neural::first_of(neural::vocabulary_files, folder));
  std::vector<std::string> texts;
  std::ifstream file(path, std::ios::binary);
  for (std::string text; std::getline(file, text, '\xFF');) texts.push_back(text);

  std::vector<std::vector<nlp::TokenId>> rows(texts.size());
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < texts.size(); ++i) encoder->encode(texts[i], rows[i]);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::println("{:.6f}", taken.count());
  for (const auto& ids : rows) fmt::println("{}", fmt::join(ids, " "));
}

}  // namespace
}  // namespace clotscan

int main(int count, char** words) try {
  if (count != 3) throw clotscan::UsageError("usage: subword_timer CHECKPOINT TEXTS");
  clotscan::time_encoding(words[1], words[2]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
