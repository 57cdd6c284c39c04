#include "tools/workspace/storage/stored_findings.h"

#include <iterator>

#include "corpora/table/cell_text.h"
#include "tools/workspace/names.h"

namespace clotscan::workspace {
namespace {

template <typename T>
void take(std::string_view& text, T& target) {
  const std::size_t end = text.find_first_of(" \n");
  std::optional<T> value;
  if constexpr (Named<T>) {
    value = from_name<T>(text.substr(0, end));
  } else {
    value = parse_number<T>(text.substr(0, end));
  }
  if (!value || end == text.npos) {
    throw InputError("this release cannot read a finding in the workspace; use a newer Clotscan");
  }
  target = *value;
  text.remove_prefix(end + 1);
}

void take_all(std::string_view& text, auto&... targets) { (take(text, targets), ...); }

}  // namespace

std::string encode_findings(std::span<const nlp::Finding> findings) {
  std::string text;
  for (const nlp::Finding& f : findings) {
    const int marks =
        f.saddle + 2 * f.catheter_related + 4 * f.right_heart_strain + 8 * f.overruled;
    fmt::format_to(std::back_inserter(text), "{} {} {} {} {} {} {} {} {} {} {} {}\n",
                   name(f.vessel), name(f.side), name(f.acuity), name(f.certainty), name(f.change),
                   name(f.section), name(f.review), marks, f.span.begin, f.span.end,
                   f.sentence.begin, f.sentence.end);
  }
  return text;
}

std::vector<nlp::Finding> decode_findings(std::string_view text) {
  std::vector<nlp::Finding> findings;
  while (!text.empty()) {
    nlp::Finding& f = findings.emplace_back();
    unsigned marks = 0;
    take_all(text, f.vessel, f.side, f.acuity, f.certainty, f.change, f.section, f.review, marks,
             f.span.begin, f.span.end, f.sentence.begin, f.sentence.end);
    f.saddle = (marks & 1) != 0;
    f.catheter_related = (marks & 2) != 0;
    f.right_heart_strain = (marks & 4) != 0;
    f.overruled = (marks & 8) != 0;
  }
  return findings;
}

}  // namespace clotscan::workspace
