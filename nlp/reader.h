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
  std::vector<std::string> stored_lexicons;     // The content of such files, which comes first.
  // Skips the grammar for a report with no word that it could act on. The result is the same.
  bool skip_quiet_reports = true;
};

// Vessel::pulmonary, leg and arm stand for all of their vessels.
struct Place {
  Vessel vessel;
  Side side;
};

class Lexicon;
class TokenizedText;

inline constexpr std::size_t longest_report = 64 << 20;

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

    // Of the text that was read last.
    [[nodiscard]] const TokenizedText& tokens() const;

   private:
    friend Reader;
    struct Buffers;
    std::unique_ptr<Buffers> buffers_;
  };

  // Throws InputError for a wrong lexicon entry.
  explicit Reader(const ReaderOptions& options = {});

  // Throws InputError for a text of over `longest_report` bytes.
  [[nodiscard]] Reading read(std::string_view text, Scratch& scratch) const;

  // Where a report looked for clots, by what it calls patent or normal and by the name of its
  // examination. Findings do not tell: "CTPA: normal" has none.
  [[nodiscard]] std::vector<Place> find_examined(std::string_view text, Scratch& scratch) const;

  // Whether the text denies the condition at `span`, which need not be a clot.
  [[nodiscard]] bool is_negated(std::string_view text, Span span, Scratch& scratch) const;

  // A checksum of every phrase in use, the site's included.
  [[nodiscard]] std::string lexicon_version() const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
  bool skip_quiet_reports_;
};

}  // namespace clotscan::nlp
