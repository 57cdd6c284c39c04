// The reader: it turns a report into findings and a class, with no training.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/reading.h"

namespace clotscan::nlp {

struct ReaderOptions {
  std::vector<std::filesystem::path> lexicons;  // A site's own phrases, over the built-in ones.
};

class Lexicon;

// Immutable once built, so threads share one, each with a Scratch of its own.
class Reader {
 public:
  // Memory that is reused from one report to the next.
  class Scratch {
   public:
    Scratch();
    Scratch(Scratch&&) noexcept;
    Scratch& operator=(Scratch&&) noexcept;
    ~Scratch();

   private:
    friend Reader;
    struct Buffers;
    std::unique_ptr<Buffers> buffers_;
  };

  // Throws InputError for a wrong lexicon entry.
  explicit Reader(const ReaderOptions& options = {});

  [[nodiscard]] Reading read(std::string_view text, Scratch& scratch) const;

  // A checksum of every phrase in use, the site's included.
  [[nodiscard]] std::string lexicon_version() const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace clotscan::nlp
