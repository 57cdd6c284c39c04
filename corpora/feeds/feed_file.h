// What the readers of HL7 and FHIR have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/feeds/feed_clock.h"
#include "corpora/feeds/sending.h"
#include "corpora/table/text_stream.h"

namespace clotscan {

// One sending of a report or a result. See docs/feeds.md for where each field comes from.
struct FeedRecord {
  std::string id;  // Of the report, or of the order that a result belongs to.
  std::string patient_id;
  std::string encounter_id;
  std::string mrn;
  std::string account;
  std::string time;
  std::string name;  // Of the examination or test.
  Sending sending;

  // Of a report.
  std::string accession;
  std::string placer_order;
  std::string modality;
  std::string text;
  bool is_addendum = false;
  std::vector<std::string> links;  // The IDs of findings that were not sent beside it,
  bool needs_links = false;        // and whether they are all that it says.

  // Of a result.
  std::string test;  // Tells it from the order's others. Empty where the whole order is withdrawn.
  std::string loinc;
  std::string value;
  std::string unit;
  std::string flag;
  std::string range;
  std::string recorded;
};

enum class FeedPart : std::uint8_t {
  reports,
  results,
  findings,  // The `id` and `text` of what FeedRecord::links may name.
};

// One pass over a feed.
struct FeedPass {
  FeedPart part;
  FeedClock clock;
  // Otherwise it finds the same reports, and may leave out their texts, which are most of the work.
  bool needs_texts = true;
  std::vector<FeedRecord> records;                         // Of the message at hand.
  std::map<std::string, std::size_t, std::less<>> counts;  // Of what the user is told.

  // Messages and resources that are neither reports nor results.
  void count_other(std::string_view noun, std::string_view type);
  void count(std::string_view what);
};

class FeedFile {
 public:
  virtual ~FeedFile() = default;

  // Adds the records of the next message or resource to the pass. False at the end.
  virtual bool read(FeedPass& pass) = 0;
  [[nodiscard]] virtual std::string place() const = 0;
};

// By the first bytes of a file.
bool is_hl7(std::string_view head);
bool is_fhir(TextStream& text);

// `text` must outlive them.
std::unique_ptr<FeedFile> open_hl7(TextStream& text);
std::unique_ptr<FeedFile> open_fhir(TextStream& text);

}  // namespace clotscan
