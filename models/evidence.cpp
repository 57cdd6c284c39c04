#include "models/evidence.h"

#include <fmt/compile.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <iterator>

namespace clotscan::models {
namespace {

std::size_t count_code_points(std::string_view bytes) {
  return std::ranges::count_if(bytes, [](char byte) { return !U8_IS_TRAIL(byte); });
}

bool is_blank(UChar32 c) {
  return (c >= 0 && c <= ' ') || (c >= 0x7f && (c < 0xa0 || u_isUWhiteSpace(c) != 0));
}

}  // namespace

CodePointIndex::CodePointIndex(std::string_view text) : text_(text) {
  for (std::size_t begin = 0; begin + stride <= text.size(); begin += stride) {
    before_.push_back(before_.back() + count_code_points(text.substr(begin, stride)));
  }
}

std::size_t CodePointIndex::at(std::size_t byte) const {
  return before_[byte / stride] +
         count_code_points(text_.substr(byte - byte % stride, byte % stride));
}

std::string fold_white_space(std::string_view text) {
  std::string line(text.size(), ' ');
  char* end = line.data();
  bool after_blank = true;
  const char* bytes = text.data();
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t begin = next;
    UChar32 c = 0;
    U8_NEXT(bytes, next, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
    // Where a word ends cannot be predicted, so a byte is always written, and kept if it counts.
    const bool blank = is_blank(c);
    *end = blank ? ' ' : text[begin];
    end += !(blank & after_blank);
    if (next > begin + 1 && !blank) end = std::copy(bytes + begin + 1, bytes + next, end);
    after_blank = blank;
  }
  line.resize(end - line.data());
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

std::string evidence(const nlp::Reading& reading, std::string_view text) {
  return fold_white_space(reading.verdict.evidence.of(text));
}

std::string findings_json(std::span<const nlp::Finding> findings, std::string_view text) {
  if (findings.empty()) return "[]";
  const CodePointIndex positions(text);
  std::string json;
  for (const nlp::Finding& finding : findings) {
    json += json.empty() ? '[' : ',';
    // The names are plain ASCII words, which need no escapes.
    fmt::format_to(std::back_inserter(json),
                   FMT_COMPILE(R"({{"vessel":"{}","superficial":{},"side":"{}","acuity":"{}",)"
                               R"("certainty":"{}","change":"{}","section":"{}","saddle":{},)"
                               R"("catheter_related":{},"right_heart_strain":{},"counts":{},)"
                               R"("start":{},"end":{}}})"),
                   name(finding.vessel), is_superficial(finding.vessel), name(finding.side),
                   name(finding.acuity), name(finding.certainty), name(finding.change),
                   name(finding.section), finding.saddle, finding.catheter_related,
                   finding.right_heart_strain, finding.counts(), positions.at(finding.span.begin),
                   positions.at(finding.span.end));
  }
  json += ']';
  return json;
}

}  // namespace clotscan::models
