#include "tools/server/api/corrections.h"

#include <algorithm>
#include <limits>
#include <set>

#include "models/evidence.h"
#include "tools/server/api/call.h"

namespace clotscan::server {

std::vector<nlp::Finding> apply_corrections(const workspace::StoredReport& stored,
                                            std::span<const Fields> corrections) {
  if (stored.blind) throw UsageError("a report that is read blind shows no findings to correct");
  const models::CodePointIndex positions(stored.report.text);
  std::vector<nlp::Finding> findings = stored.classification.reading.findings;
  std::set<const nlp::Finding*> done;
  for (const Fields& correction : corrections) {
    constexpr std::int64_t farthest = std::numeric_limits<std::uint32_t>::max();
    const auto start = static_cast<std::size_t>(correction.integer("start", 0, farthest));
    const auto end = static_cast<std::size_t>(correction.integer("end", 0, farthest));
    const auto finding = std::ranges::find_if(findings, [&](const nlp::Finding& each) {
      return positions.at(each.span.begin) == start && positions.at(each.span.end) == end &&
             !done.contains(&each);
    });
    if (finding == findings.end()) throw UsageError("no finding runs from {} to {}", start, end);
    finding->vessel = parse_name<nlp::Vessel>("vessel", correction.text("vessel"));
    finding->side = parse_name<nlp::Side>("side", correction.text("side"));
    finding->acuity = parse_name<nlp::Acuity>("acuity", correction.text("acuity"));
    done.insert(&*finding);
  }
  return findings;
}

Json corrections_json(const workspace::StoredReport& stored,
                      std::span<const nlp::Finding> corrected) {
  // The report may have been read anew since. Only a finding that it still has can be corrected.
  const auto words_of = [](const nlp::Finding& one) {
    return std::pair(one.span.begin, one.span.end);
  };
  std::vector<nlp::Finding> unpaired = stored.classification.reading.findings;
  std::vector<nlp::Finding> paired;
  std::set<std::pair<std::uint32_t, std::uint32_t>> changed;
  for (const nlp::Finding& finding : corrected) {
    const auto read = std::ranges::find(unpaired, words_of(finding), words_of);
    if (read == unpaired.end()) continue;
    if (*read != finding) changed.insert(words_of(finding));
    paired.push_back(finding);
    unpaired.erase(read);
  }
  const models::CodePointIndex positions(stored.report.text);
  std::vector<Json> corrections;
  for (const nlp::Finding& finding : paired) {
    if (!changed.contains(words_of(finding))) continue;
    corrections.push_back(Json::object({{"start", positions.at(finding.span.begin)},
                                        {"end", positions.at(finding.span.end)},
                                        {"vessel", name(finding.vessel)},
                                        {"side", name(finding.side)},
                                        {"acuity", name(finding.acuity)}}));
  }
  return Json::array(corrections);
}

}  // namespace clotscan::server
