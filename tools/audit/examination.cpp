#include "tools/audit/examination.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "corpora/error.h"
#include "models/evidence.h"

namespace clotscan::audit {
namespace {

using nlp::Acuity;
using nlp::Finding;
using nlp::Section;
using nlp::Side;
using nlp::Territory;
using nlp::Vessel;

// A text without full stops is one sentence, and each of its clots would hold all of it.
constexpr std::size_t longest_sentence = 2000;

std::string one_line(std::string_view text, nlp::Span sentence, nlp::Span words = {}) {
  if (sentence.end > text.size() || sentence.empty()) return {};
  if (sentence.end - sentence.begin <= longest_sentence)
    return models::fold_white_space(sentence.of(text));
  std::size_t begin = std::max<std::size_t>(sentence.begin + longest_sentence / 2, words.begin) -
                      longest_sentence / 2;
  std::size_t end = std::min<std::size_t>(begin + longest_sentence, sentence.end);
  const auto is_inside_letter = [&](std::size_t at) {
    return at < text.size() && (text[at] & 0xC0) == 0x80;
  };
  while (is_inside_letter(begin)) ++begin;
  while (is_inside_letter(end)) ++end;
  return fmt::format("{}{}{}", begin > sentence.begin ? "... " : "",
                     models::fold_white_space(text.substr(begin, end - begin)),
                     end < sentence.end ? " ..." : "");
}

// Looks for words in small letters, in a text in any.
class Wording {
 public:
  explicit Wording(std::string_view text) : text_(text) {
    for (char& c : text_) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
  }
  [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](auto word) { return text_.find(word) != text_.npos; });
  }
  [[nodiscard]] bool is(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, text_) > 0;
  }

 private:
  std::string text_;
};

// The distinctions that codes make and classes do not.
Site refine(const Finding& finding, std::string_view sentence) {
  const Wording says(sentence);
  if (finding.saddle) return Site::saddle;
  switch (finding.vessel) {
    case Vessel::pulmonary_lobar: {
      // "In the right lower lobe" tells where the embolus is, and not the size of its artery.
      const bool only_branches =
          says.has({"subsegmental", "sub-segmental"}) && !says.has({"extend", " into ", "and sub"});
      const bool is_level = says.has({"lobar"}) || (says.has({"arter"}) && !only_branches);
      return site(is_level ? finding.vessel : Vessel::pulmonary);
    }
    case Vessel::pulmonary_subsegmental: {
      const bool several = says.has({"emboli ", "emboli.", "emboli,", "embolisms", "thrombi",
                                     "defects", "multiple", "several"}) ||
                           sentence.ends_with("emboli");
      return several ? Site::multiple_subsegmental : site(finding.vessel);
    }
    case Vessel::calf:
      return says.has({"muscular", "muscle"}) ? Site::calf_muscular : site(finding.vessel);
    case Vessel::jugular: {
      const bool external =
          says.has({"external jug", "anterior jug", "ejv"}) && !says.has({"internal", "ijv"});
      return external ? Site::external_jugular : site(finding.vessel);
    }
    case Vessel::arm:
      return says.has({"dvt", "deep"}) ? Site::deep_arm : site(finding.vessel);
    default:
      const bool inflamed =
          territory(finding.vessel) == Territory::superficial_leg && says.has({"phlebitis"});
      return inflamed ? Site::leg_phlebitis : site(finding.vessel);
  }
}

// What the impression says of a place holds for the findings there that it sums up.
void apply_impression(std::vector<Finding>& findings) {
  struct Summed {
    Acuity acuity = Acuity::unspecified;
    nlp::Certainty certainty = nlp::Certainty::probable;
  };
  std::map<std::pair<Region, Side>, Summed> impression;
  for (const Finding& finding : findings) {
    if (finding.section != Section::impression) continue;
    for (const Side side : {Side::none, Side::left, Side::right, Side::bilateral}) {
      if (are_opposite(side, finding.side)) continue;
      Summed& summed = impression[{region(site(finding.vessel)), side}];
      summed = {combine(summed.acuity, finding.acuity),
                std::max(summed.certainty, finding.certainty)};
    }
  }
  for (Finding& finding : findings) {
    const auto summed = impression.find({region(site(finding.vessel)), finding.side});
    if (finding.section != Section::findings || summed == impression.end()) continue;
    if (finding.acuity == Acuity::unspecified && summed->second.acuity != Acuity::acute_on_chronic)
      finding.acuity = summed->second.acuity;
    finding.certainty = std::min(finding.certainty, summed->second.certainty);
  }
}

// The clots that a class asserts, and those that it leaves room for (docs/classes.md).
struct ClassMeaning {
  std::vector<Site> asserted;
  Sites allowed = 0;
};

ClassMeaning meaning_of(Label label) {
  const Sites superficial = extent(site(Vessel::superficial_leg));
  const Sites lung = extent(site(Vessel::pulmonary));
  const Sites veins = extent(Site::any_deep_vein) | superficial;
  const Sites minor = extent(Site::outside_leg) | superficial;
  switch (label) {
    case Label::no_vte:
      break;
    case Label::pe_only:
      return {{site(Vessel::pulmonary)}, lung | superficial};
    case Label::proximal_dvt:
      return {{site(Vessel::proximal_leg)}, veins};
    case Label::distal_dvt:
      return {{site(Vessel::calf)}, extent(site(Vessel::calf)) | minor};
    case Label::thrombophlebitis:
      return {{site(Vessel::superficial_leg)}, superficial};
    case Label::other_dvt:
      return {{Site::outside_leg}, minor};
    case Label::pe_and_dvt:
      return {{site(Vessel::pulmonary), Site::any_deep_vein}, lung | veins};
  }
  return {};
}

bool bears_out(Site found, Site asserted) {
  const bool is_caval = found == site(Vessel::inferior_vena_cava);
  return (extent(found) & extent(asserted)) != 0 ||
         (is_caval && asserted == site(Vessel::proximal_leg));
}

std::vector<Clot> find_clots(Label label, std::span<const Finding> findings, std::string_view text,
                             const std::string& evidence) {
  const ClassMeaning meaning = meaning_of(label);
  std::vector<Finding> counted;
  std::ranges::copy_if(findings, std::back_inserter(counted), [&](const Finding& finding) {
    return finding.counts() && (extent(site(finding.vessel)) & meaning.allowed) != 0;
  });
  apply_impression(counted);

  std::vector<Clot> clots;
  bool inflamed = false;
  std::set<std::tuple<std::uint32_t, Vessel, Side, Acuity, nlp::Certainty, bool>> seen;
  for (const Finding& finding : counted) {
    // Or an endless sentence would be kept once for each of its mentions.
    if (!seen.emplace(finding.sentence.begin, finding.vessel, finding.side, finding.acuity,
                      finding.certainty, finding.saddle)
             .second) {
      continue;
    }
    std::string sentence = one_line(text, finding.sentence, finding.span);
    clots.push_back({.site = refine(finding, sentence),
                     .side = finding.side,
                     .acuity = std::max(finding.acuity, Acuity::unspecified),
                     .hedged = finding.certainty < nlp::Certainty::definite,
                     .right_heart_strain = finding.right_heart_strain,
                     .catheter_related = finding.catheter_related,
                     .sentence = std::move(sentence)});
    inflamed = inflamed || clots.back().site == Site::leg_phlebitis;
  }
  for (Clot& clot : clots) {
    if (inflamed && region(clot.site) == Region::superficial_leg) clot.site = Site::leg_phlebitis;
  }

  const auto is_borne_out = [&](Site asserted) {
    return std::ranges::any_of(clots, [&](auto& clot) { return bears_out(clot.site, asserted); });
  };
  // A label that no finding bears out says that the reader has put the clot in the wrong place.
  if (std::ranges::none_of(meaning.asserted, is_borne_out)) clots.clear();
  for (const Site asserted : meaning.asserted) {
    if (!is_borne_out(asserted))
      clots.push_back({.site = asserted, .from_label_alone = true, .sentence = evidence});
  }
  return clots;
}

// A plain film cannot show a clot, whatever its report says.
bool is_plain_film(const Report& report) {
  constexpr std::size_t title_length = 40;
  const Wording modality(report.modality);
  const Wording title(std::string_view(report.text)
                          .substr(0, std::min(report.text.find_first_of(".\n"), title_length)));
  const auto says_so = [](const Wording& words) {
    return words.has({"x-ray", "xray", "x ray", "radiograph", "cxr", "xr "});
  };
  return modality.is({"xr", "cr", "dx", "dr"}) || says_so(modality) ||
         (report.modality.empty() && says_so(title) && !title.has({"ct", "duplex", "doppler"}));
}

void clear(Vessel vessel, Side side, Cleared& cleared) {
  // A look at the pulmonary arteries is a look at all of them, and at both lungs.
  const bool in_lung = territory(vessel) == Territory::lung;
  const Sites sites = extent(site(in_lung ? Vessel::pulmonary : vessel));
  if (in_lung || side != Side::right) cleared.left |= sites;
  if (in_lung || side != Side::left) cleared.right |= sites;
}

}  // namespace

Examination Examiner::examine(const Report& report, std::optional<Time> time,
                              const models::Prediction& prediction, const Judgement& judgement) {
  const std::span<const Finding> findings =
      judgement.findings.value_or(prediction.reading.findings);
  Examination result{.report_id = report.id,
                     .modality = report.modality,
                     .time = time,
                     .label = judgement.label ? judgement.label : parse_label(prediction.label),
                     .by_person = judgement.label.has_value(),
                     .review_reason = std::string(judgement.label ? "" : prediction.review_reason),
                     .evidence = one_line(report.text, prediction.reading.verdict.evidence)};
  if (!result.label && !prediction.label.empty()) {
    throw InputError("the audit needs a model of the seven classes, and \"{}\" is none of them",
                     prediction.label);
  }
  if (!result.label) return result;
  if (result.label != Label::no_vte) {
    result.clots = find_clots(*result.label, findings, report.text, result.evidence);
  }
  if (!result.review_reason.empty() || is_plain_film(report)) return result;

  const bool negative = result.label == Label::no_vte;
  for (const Finding& finding : findings) {
    const bool gone =
        finding.certainty == nlp::Certainty::absent || finding.change == nlp::Change::resolved;
    if (gone || negative) clear(finding.vessel, finding.side, result.cleared);
  }
  if (negative && prediction.reading.verdict.label) {
    for (const auto& [vessel, side] : reader_.find_examined(report.text, scratch_)) {
      clear(vessel, side, result.cleared);
    }
  }
  return result;
}

}  // namespace clotscan::audit
