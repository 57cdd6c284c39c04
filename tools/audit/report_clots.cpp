#include "tools/audit/report_clots.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "tools/audit/wording.h"

namespace clotscan::audit {
namespace {

using nlp::Acuity;
using nlp::Finding;
using nlp::Section;
using nlp::Side;
using nlp::Territory;
using nlp::Vessel;

Site refine_embolus(const Finding& finding, const Wording& says) {
  // An embolus may straddle any fork, but a saddle is that of the trunk.
  const bool on_branch =
      says.has({"bifurcation of the right", "bifurcation of the left"}) &&
      !says.has({"right and left", "left and right", "trunk", "bilateral", "both"});
  if (finding.saddle && !on_branch) return Site::saddle;

  // "In the right lower lobe" tells where the embolus is, and not the size of its artery.
  const Wording lead = says.before({"subsegmental", "sub-segmental"});
  const bool only_branches = lead.text() != says.text() &&
                             !lead.has({"segmental", "artery and", "arteries and"}) &&
                             !says.has({"extend", " into ", "and sub", " segmental"}) &&
                             !says.has_word({"lobar", "interlobar", "main", "trunk"});
  if (finding.vessel == Vessel::pulmonary_subsegmental || only_branches) {
    const bool several = says.has({"embolisms", "thrombi", "defects", "multiple", "several"}) ||
                         says.has_word({"emboli", "thromboemboli", "another"});
    return several ? Site::multiple_subsegmental : site(Vessel::pulmonary_subsegmental);
  }
  const bool is_level = finding.vessel != Vessel::pulmonary_lobar || says.has({"lobar", "arter"});
  return site(is_level ? finding.vessel : Vessel::pulmonary);
}

// The distinctions that codes make and classes do not.
Site refine(const Finding& finding, std::string_view sentence) {
  const Wording says = Wording(sentence).affirmed();
  if (territory(finding.vessel) == Territory::lung) return refine_embolus(finding, says);
  switch (finding.vessel) {
    case Vessel::calf:
      return says.has({"muscular", "muscle vein"}) ? Site::calf_muscular : site(finding.vessel);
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

// The veins that a clot fills though they have no finding: the second half of "iliofemoral", and
// those between the ends of "from the iliac to the popliteal vein". `clots` are of one sentence.
std::vector<Clot> implied_clots(std::span<const Clot> clots) {
  struct Compound {
    Vessel first, second;
    std::string_view word;
  };
  using enum Vessel;
  constexpr auto compounds = std::to_array<Compound>({{iliac, femoral, "iliofem"},
                                                      {iliac, inferior_vena_cava, "iliocav"},
                                                      {iliac, popliteal, "iliopop"},
                                                      {iliac, popliteal, "iliofemoropop"},
                                                      {femoral, popliteal, "femoropop"},
                                                      {femoral, popliteal, "fempop"},
                                                      {subclavian, axillary, "axillosub"}});
  std::string joined = clots.front().sentence;
  std::erase(joined, '-');
  const Wording says(joined);
  // "From the iliac vein to", and not "unchanged from before, due to".
  const Wording rest = says.after("from");
  const bool starts_at_vein =
      rest.has({" to ", " through "}) &&
      rest.before({" to ", " through "})
          .has({"iliac", "femoral", "vein", "fv", "civ", "eiv", "ivc", "cava"});
  const bool is_range = (starts_at_vein || says.has({"부터"})) && !says.has({"spar", "skip"});
  std::vector<Clot> implied;
  for (const Clot& clot : clots) {
    const auto imply = [&](Vessel vein) {
      implied.push_back(clot);
      implied.back().site = site(vein);
      if (!is_paired(vein)) implied.back().side = Side::none;
    };
    const Vessel top = vessel(clot.site);
    for (const auto& [first, second, word] : compounds) {
      if (top == first && says.has({word})) imply(second);
    }
    for (const Vessel between : {femoral, popliteal}) {
      const auto is_below = [&](const Clot& end) {
        return end.side == clot.side && region(end.site) == Region::deep_leg &&
               vessel(end.site) > between && vessel(end.site) != leg &&
               vessel(end.site) != proximal_leg;
      };
      if (is_range && top >= iliac && top < between && std::ranges::any_of(clots, is_below))
        imply(between);
    }
  }
  return implied;
}

// What the impression says of a place holds for the findings there that it sums up.
void apply_impression(std::vector<Finding>& findings) {
  struct Summed {
    Acuity acuity = Acuity::unspecified;
    nlp::Certainty certainty = nlp::Certainty::probable;
    Side side = Side::none;
  };
  std::map<std::pair<Region, Side>, Summed> impression;
  for (const Finding& finding : findings) {
    if (finding.section != Section::impression) continue;
    for (const Side side : {Side::none, Side::left, Side::right, Side::bilateral}) {
      if (are_opposite(side, finding.side)) continue;
      Summed& summed = impression[{region(site(finding.vessel)), side}];
      summed = {combine(summed.acuity, finding.acuity),
                std::max(summed.certainty, finding.certainty), combine(summed.side, finding.side)};
    }
  }
  for (Finding& finding : findings) {
    const auto summed = impression.find({region(site(finding.vessel)), finding.side});
    if (finding.section != Section::findings || summed == impression.end()) continue;
    if (finding.acuity == Acuity::unspecified && summed->second.acuity != Acuity::acute_on_chronic)
      finding.acuity = summed->second.acuity;
    finding.certainty = std::min(finding.certainty, summed->second.certainty);
    // The veins of the calf come in pairs, so "both peroneal veins" may be those of one leg.
    if (finding.side == Side::bilateral && territory(finding.vessel) == Territory::distal_leg &&
        summed->second.side != Side::none) {
      finding.side = summed->second.side;
    }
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

}  // namespace

std::vector<Clot> find_clots(Label label, std::span<const Finding> findings, std::string_view text,
                             const std::string& evidence) {
  const ClassMeaning meaning = meaning_of(label);
  std::vector<Finding> counted;
  std::ranges::copy_if(findings, std::back_inserter(counted), [&](const Finding& finding) {
    return finding.counts() && (extent(site(finding.vessel)) & meaning.allowed) != 0;
  });
  apply_impression(counted);
  // The first sentence to show a clot is its evidence. A row of a worksheet is a poor one, and so
  // is "DVT as above".
  std::ranges::stable_partition(counted, [&](const Finding& finding) {
    constexpr std::size_t stem_length = 5;
    return finding.section != Section::findings &&
           Wording(one_line(text, finding.sentence, finding.span))
               .has({"vein", "embol", name(finding.vessel).substr(0, stem_length)});
  });

  std::vector<Clot> clots;
  bool inflamed = false;
  std::set<std::tuple<std::uint32_t, Vessel, Side, Acuity, nlp::Certainty, nlp::Change, bool>> seen;
  for (const Finding& finding : counted) {
    // Or an endless sentence would be kept once for each of its mentions.
    if (!seen.emplace(finding.sentence.begin, finding.vessel, finding.side, finding.acuity,
                      finding.certainty, finding.change, finding.saddle)
             .second) {
      continue;
    }
    std::string sentence = one_line(text, finding.sentence, finding.span);
    clots.push_back({.site = refine(finding, sentence),
                     .side = finding.side,
                     .acuity = std::max(finding.acuity, Acuity::unspecified),
                     .change = finding.change,
                     .hedged = finding.certainty < nlp::Certainty::definite,
                     .right_heart_strain = finding.right_heart_strain,
                     .catheter_related = finding.catheter_related,
                     .sentence = std::move(sentence)});
    inflamed = inflamed || clots.back().site == Site::leg_phlebitis;
  }
  for (std::size_t first = 0, end = 0, named = clots.size(); first < named; first = end) {
    while (end < named && clots[end].sentence == clots[first].sentence) ++end;
    std::ranges::move(implied_clots(std::span(clots).subspan(first, end - first)),
                      std::back_inserter(clots));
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

}  // namespace clotscan::audit
