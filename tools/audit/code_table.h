// What ICD codes say about a clot, and the codes for a clot. The mapping is a data file, whose
// format is in docs/audit.md.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/clinical/diagnosis.h"
#include "tools/audit/sites.h"

namespace clotscan::audit {

enum class CodeUse : std::uint8_t {
  suggest,  // Current VTE, and the code to propose for its sites.
  accept,   // Current VTE, but a report cannot show that it applies.
  heading,  // Current VTE, but not a complete code.
  allow,    // It may be the code of a clot, and also of other things.
  exclude,  // Related, but not current VTE.
};

struct CodeEntry {
  std::string code;  // As Diagnosis::code.
  Edition edition = Edition::icd10cm;
  CodeUse use = CodeUse::exclude;
  Sites sites = 0;      // Those that it is suggested for,
  Sites agreeable = 0;  // and all that it does not contradict.
  nlp::Side side = nlp::Side::none;
  nlp::Acuity acuity = nlp::Acuity::unspecified;
  bool cor_pulmonale = false;
  std::chrono::local_days first_day = std::chrono::local_days::min();
  std::chrono::local_days last_day = std::chrono::local_days::max();
  std::string title;

  [[nodiscard]] bool is_current_vte() const { return use <= CodeUse::heading; }
  // Without a day, whether it is valid in the table's latest year.
  [[nodiscard]] bool is_valid_on(std::optional<std::chrono::local_days> day) const;
};

// The content of the data file that is built into the program.
std::string_view built_in_codes();

// Immutable, so threads share one.
class CodeTable {
 public:
  // An InputError names `source` and the line.
  explicit CodeTable(std::string_view content = built_in_codes(),
                     std::string_view source = "the built-in code table");
  // From a file of up to 16 MiB.
  static CodeTable load(const std::string& path);

  // The code's entry, or else that of its longest beginning. Null if it has no bearing on VTE.
  [[nodiscard]] const CodeEntry* find(const Diagnosis& diagnosis) const;
  // The first entry that is suggested for such a clot, acute or chronic, and is valid on the day.
  [[nodiscard]] const CodeEntry* suggest(Edition edition, Site site, nlp::Side side,
                                         nlp::Acuity acuity,
                                         std::optional<std::chrono::local_days> day) const;
  [[nodiscard]] const std::vector<CodeEntry>& entries() const { return entries_; }

 private:
  std::vector<CodeEntry> entries_;
  std::array<std::map<std::string, std::size_t, std::less<>>, 3> positions_;  // By edition.
};

}  // namespace clotscan::audit
