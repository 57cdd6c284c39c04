#include "tools/audit/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace clotscan::audit {
namespace {

using nlp::Acuity;
using nlp::Side;

bool agrees(const RecordedCode& code, const ShownClot& clot) {
  return agrees(*code.entry, clot.site, clot.side, clot.acuity);
}

bool is_near(const RecordedCode& code, const ShownClot& clot) {
  return (code.entry->agreeable & (sites_in(region(clot.site)) | extent(clot.site))) != 0;
}

std::string_view difference(const CodeEntry& code, const ShownClot& clot) {
  if (!agrees(code, clot.site, Side::none, Acuity::unspecified)) return "site";
  return agrees(code, clot.site, clot.side, Acuity::unspecified) ? "acuity" : "side";
}

class Comparer {
 public:
  Comparer(std::span<const ShownClot> clots, std::span<const RecordedCode> codes)
      : clots_(clots), codes_(codes) {
    for (const RecordedCode& code : codes) {
      const bool is_used =
          std::ranges::any_of(clots, [&](auto& clot) { return agrees(code, clot); });
      if (code.entry->is_current_vte() && !is_used) spare_.push_back(&code);
    }
  }

  Comparison run(std::span<const Examination* const> reports) {
    std::set<Region> seen;
    for (const ShownClot& clot : clots_) {
      if (needs_code(clot) && seen.insert(region(clot.site)).second) check_region(clot);
    }
    for (const RecordedCode& code : codes_) check_both_sides(code);
    for (const RecordedCode* code : spare_) {
      if (!explained_.contains(code)) check_spare(*code, reports);
    }
    for (const Status status : {Status::missed, Status::mismatch, Status::coded}) {
      for (Remark& remark : remarks_) {
        if (remark.status != status) continue;
        if (result_.clot == nullptr) result_ = {status, remark.clot};
        result_.reasons.push_back(std::move(remark.reason));
      }
    }
    if (result_.clot == nullptr) result_.clot = clots_.data();
    return std::move(result_);
  }

 private:
  struct Remark {
    Status status;
    const ShownClot* clot;
    std::string reason;
  };

  // Beside a deep clot, a superficial one changes no status. Deep ones are listed first.
  [[nodiscard]] bool needs_code(const ShownClot& clot) const {
    return !clot.is_superficial() || clots_.front().is_superficial();
  }

  // Whether a clot in the region of `sample` that passes `test` has a code.
  [[nodiscard]] bool any_coded(const ShownClot& sample, auto test) const {
    return std::ranges::any_of(clots_, [&](const ShownClot& clot) {
      return region(clot.site) == region(sample.site) && needs_code(clot) && test(clot) &&
             std::ranges::any_of(codes_, [&](auto& code) { return agrees(code, clot); });
    });
  }

  // One code is enough for the veins of one leg, but not for the other leg or for a fresh clot.
  void check_region(const ShownClot& gravest) {
    if (!any_coded(gravest, [](const ShownClot&) { return true; })) return blame(gravest);
    for (const ShownClot& clot : clots_) {
      if (region(clot.site) != region(gravest.site) || !needs_code(clot)) continue;
      const auto same_side = [&](auto& other) { return !are_opposite(other.side, clot.side); };
      const auto fresh = [&](auto& other) { return same_side(other) && !other.is_chronic(); };
      if (!any_coded(clot, same_side)) {
        return remark(Status::mismatch, clot, "Only the other side is coded, and imaging shows {}.",
                      describe(clot));
      }
      if (clot.acuity == Acuity::acute && !any_coded(clot, fresh)) {
        return remark(Status::mismatch, clot,
                      "Only chronic thrombus is coded, and imaging shows {}.", describe(clot));
      }
    }
  }

  // A code that fits no clot was meant for this one, unless it is nearer to another.
  void blame(const ShownClot& clot) {
    auto wrong = std::ranges::find_if(spare_, [&](auto* code) { return is_near(*code, clot); });
    if (wrong == spare_.end()) {
      wrong = std::ranges::find_if(spare_, [&](const RecordedCode* code) {
        return std::ranges::none_of(clots_, [&](auto& other) { return is_near(*code, other); });
      });
    }
    if (wrong == spare_.end())
      return remark(Status::missed, clot, "No code is for the {}.", describe(clot));
    explained_.insert(*wrong);
    const CodeEntry& entry = *(*wrong)->entry;
    const auto at_site = std::ranges::find_if(clots_, [&](const ShownClot& other) {
      return region(other.site) == region(clot.site) && difference(entry, other) != "site";
    });
    const ShownClot& nearest = at_site == clots_.end() ? clot : *at_site;
    remark(Status::mismatch, nearest, "The {} of {} differs from the {}.",
           difference(entry, nearest), (*wrong)->code, describe(nearest));
  }

  void check_both_sides(const RecordedCode& code) {
    const auto clot = std::ranges::find_if(clots_, [&](auto& one) { return agrees(code, one); });
    if (code.entry->side != Side::bilateral || clot == clots_.end()) return;
    const bool one_sided = std::ranges::all_of(clots_, [&](const ShownClot& other) {
      return region(other.site) != region(clot->site) || other.side == clot->side;
    });
    if (one_sided && clot->side != Side::none) {
      remark(Status::mismatch, *clot, "{} is bilateral, and imaging shows only the {} side.",
             code.code, name(clot->side));
    }
  }

  void check_spare(const RecordedCode& code, std::span<const Examination* const> reports) {
    if (find_negative(*code.entry, reports) != nullptr) {
      remark(Status::mismatch, clots_.front(), "Imaging of the site of {} was negative.",
             code.code);
    } else {
      remark(Status::coded, clots_.front(), "No report shows the clot that {} is for.", code.code);
    }
  }

  template <typename... Args>
  void remark(Status status, const ShownClot& clot, fmt::format_string<Args...> format,
              Args&&... args) {
    remarks_.push_back({status, &clot, fmt::format(format, std::forward<Args>(args)...)});
  }

  std::span<const ShownClot> clots_;
  std::span<const RecordedCode> codes_;
  std::vector<const RecordedCode*> spare_;  // Codes of current VTE that fit no clot.
  std::set<const RecordedCode*> explained_;
  std::vector<Remark> remarks_;
  Comparison result_;
};

}  // namespace

bool agrees(const CodeEntry& code, Site site, Side side, Acuity acuity) {
  const bool both_stated =
      code.acuity != Acuity::unspecified && (acuity == Acuity::acute || acuity == Acuity::chronic);
  return code.use != CodeUse::exclude && (code.agreeable & extent(site)) != 0 &&
         !are_opposite(code.side, side) && (!both_stated || code.acuity == acuity);
}

const Examination* find_negative(const CodeEntry& code,
                                 std::span<const Examination* const> reports) {
  // A code for any vein, such as DVT in pregnancy, mostly means the leg's. One for any pulmonary
  // artery needs a look at them all.
  const Sites leg = extent(site(nlp::Vessel::leg));
  const Sites whole_lung = bit(site(nlp::Vessel::pulmonary));
  Sites sites = (code.sites & leg) == leg ? leg : code.sites;
  if ((sites & whole_lung) != 0) sites = whole_lung;
  const Examination* last = nullptr;
  Side sides = Side::none;
  for (const Examination* report : reports) {
    if (report->cleared.of_acute_only && code.acuity == Acuity::chronic) continue;
    const Side own = combine((report->cleared.left & sites) != 0 ? Side::left : Side::none,
                             (report->cleared.right & sites) != 0 ? Side::right : Side::none);
    if (own == Side::none || are_opposite(own, code.side)) continue;
    sides = combine(sides, own);
    last = report;
  }
  return combine(sides, code.side) == sides ? last : nullptr;
}

Comparison compare(std::span<const ShownClot> clots, std::span<const RecordedCode> codes,
                   std::span<const Examination* const> reports) {
  return Comparer(clots, codes).run(reports);
}

std::string describe(const ShownClot& clot) {
  return fmt::format(
      "{}{}{} in the {}", clot.acuity == Acuity::unspecified ? "" : name(clot.acuity),
      clot.acuity == Acuity::unspecified ? "" : " ",
      region(clot.site) == Region::lung ? "embolism" : "thrombus", describe(clot.site, clot.side));
}

}  // namespace clotscan::audit
