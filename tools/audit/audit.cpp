#include "tools/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "nlp/verdict.h"
#include "tools/audit/comparison.h"
#include "tools/audit/fingerprint.h"
#include "tools/audit/join.h"
#include "tools/audit/query.h"

namespace clotscan::audit {
namespace {

using namespace std::chrono;

// A first scan this soon speaks for a clot on admission, and one this late against it.
constexpr hours surely_on_admission{24};
constexpr hours hospital_onset{48};
constexpr local_days first_day_of_icd10cm{October / 1 / 2015};

// The class that one report with all of these clots would have.
Label joint_label(std::span<const Examination* const> reports) {
  constexpr auto typical = std::to_array<std::pair<Label, nlp::Vessel>>({
      {Label::pe_only, nlp::Vessel::pulmonary},
      {Label::pe_and_dvt, nlp::Vessel::pulmonary},
      {Label::pe_and_dvt, nlp::Vessel::leg},
      {Label::proximal_dvt, nlp::Vessel::leg},
      {Label::distal_dvt, nlp::Vessel::calf},
      {Label::thrombophlebitis, nlp::Vessel::superficial_leg},
      {Label::other_dvt, nlp::Vessel::other_vein},
  });
  std::vector<nlp::Finding> findings;
  for (const auto& [label, vessel] : typical) {
    if (std::ranges::count(reports, label, &Examination::label) > 0)
      findings.push_back({.vessel = vessel});
  }
  return nlp::decide(findings).label.value_or(Label::no_vte);
}

class Auditor {
 public:
  Auditor(const Case& known, const CodeTable& table) : known_(known), table_(table) {
    for (const Examination& report : known.examinations) reports_.push_back(&report);
    std::ranges::sort(reports_, {}, [](const Examination* report) {
      return std::tuple(report->time ? report->time->value : local_seconds::max(),
                        std::string_view(report->report_id), std::string_view(report->evidence));
    });
    std::set<std::pair<std::string_view, Poa>> seen;
    for (const Diagnosis& diagnosis : known.diagnoses) {
      const CodeEntry* entry = table.find(diagnosis);
      if (entry != nullptr && seen.emplace(diagnosis.code, diagnosis.poa).second)
        codes_.push_back({dotted(diagnosis.code, diagnosis.edition), entry, diagnosis.poa});
    }
    std::ranges::sort(codes_, {}, [](auto& code) { return std::tie(code.code, code.poa); });
  }

  Audit run() {
    if (std::ranges::any_of(reports_, [](auto* report) { return report->label.has_value(); }))
      audit_.label = joint_label(reports_);
    for (const RecordedCode& code : codes_) {
      (code.entry->is_current_vte() ? audit_.recorded : audit_.related)
          .push_back({code.code, code.entry->title, code.poa});
    }
    const std::vector<ShownClot> clots = merge_clots(reports_, /*with_hedged=*/true);
    if (clots.empty()) {
      judge_without_clots();
    } else {
      judge(clots);
    }
    if (known_.other_patient) note("The files give this encounter different patient IDs.");
    if (audit_.status != Status::no_vte) audit_.query = draft_query(audit_, topics_);
    audit_.fingerprint = fingerprint(audit_, reports_);
    return std::move(audit_);
  }

 private:
  template <typename... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    audit_.reasons.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  void cite(const Examination& report, const std::string& sentence, nlp::Certainty certainty) {
    audit_.examination = &report - known_.examinations.data();
    audit_.by_person = report.by_person;
    audit_.evidence = sentence;
    audit_.time = report.time;
    audit_.modality = report.modality;
    audit_.certainty = certainty;
  }

  void conclude(Status status, Imaging imaging, int priority) {
    audit_.status = status;
    audit_.imaging = imaging;
    audit_.priority = priority;
  }

  void judge_without_clots() {
    const auto doubtful = std::ranges::find_if(reports_, [](const Examination* report) {
      return !report->label || !report->review_reason.empty();
    });
    if (doubtful != reports_.end()) {
      conclude(Status::indeterminate, Imaging::indeterminate, audit_.recorded.empty() ? 7 : 6);
      cite(**doubtful, (*doubtful)->evidence, nlp::Certainty::possible);
      note("No report is positive, and one needs a person's reading ({}).",
           (*doubtful)->review_reason);
      // "no_vte" would call negative what could not be read.
      if (std::ranges::any_of(reports_, [](auto* report) { return !report->label; }))
        audit_.label.reset();
      return;
    }
    if (audit_.recorded.empty()) return conclude(Status::no_vte, Imaging::absent, nothing_to_do);

    std::size_t denied = 0;
    for (const RecordedCode& code : codes_) {
      if (!code.entry->is_current_vte()) continue;
      if (const Examination* negative = find_negative(*code.entry, reports_)) {
        if (denied++ == 0) cite(*negative, negative->evidence, nlp::Certainty::absent);
        note("Imaging of the site of {} was negative.", code.code);
      } else {
        note("Imaging of the site of {} is absent.", code.code);
      }
    }
    conclude(Status::unsupported,
             denied == audit_.recorded.size() ? Imaging::negative : Imaging::absent,
             denied > 0 ? 4 : 7);
  }

  void judge(std::span<const ShownClot> clots) {
    Comparison comparison{
        Status::no_code_data, clots.data(), {"The encounter has no codes at all."}};
    if (known_.has_codes || !known_.diagnoses.empty())
      comparison = compare(clots, codes_, reports_);
    const ShownClot& clot = *comparison.clot;
    cite(*clot.report, clot.source->sentence,
         clot.hedged ? nlp::Certainty::probable : nlp::Certainty::definite);
    audit_.reasons = std::move(comparison.reasons);
    if (comparison.status == Status::coded) {
      audit_.reasons.insert(audit_.reasons.begin(), "The codes agree with the imaging.");
    } else {
      topics_.clot = &clot;
    }

    const bool improvable = suggest(clots, comparison.status);
    add_cautions(clots);
    check_poa();
    const bool is_clear = !clot.hedged && !clot.is_chronic() && !clot.is_superficial() &&
                          (clot.report->review_reason.empty() ||
                           clot.report->review_reason == name(nlp::Review::no_vein_named));
    int priority = 5;
    if (comparison.status == Status::missed) priority = is_clear ? 1 : 3;
    if (comparison.status == Status::mismatch) priority = is_clear ? 2 : 3;
    if (comparison.status == Status::coded) {
      priority = improvable || topics_.strain != nullptr ? 8 : nothing_to_do;
      if (audit_.poa_conflict) priority = 4;
    }
    conclude(comparison.status, Imaging::positive, priority);
  }

  // Returns whether a suggestion is not among the recorded codes.
  bool suggest(std::span<const ShownClot> clots, Status status) {
    const auto& date = known_.encounter.discharged ? known_.encounter.discharged : audit_.time;
    const auto day = date ? std::optional(floor<days>(date->value)) : std::nullopt;
    const Setting setting = known_.encounter.setting;
    const bool takes_hedges = setting == Setting::inpatient || setting == Setting::unknown;
    audit_.hedged = std::ranges::any_of(clots, &ShownClot::hedged);
    if (audit_.hedged) {
      note("{}", takes_hedges ? "A finding is hedged: code it only for an inpatient, and only if "
                                "the clinician documents it at discharge."
                              : "A finding is hedged, and outside a stay gets no code.");
    }

    const bool is_too_early = known_.edition == Edition::icd10cm &&
                              status == Status::no_code_data && day && *day < first_day_of_icd10cm;
    const Edition edition = is_too_early ? Edition::icd9cm : known_.edition;

    bool improvable = false;
    for (const CodeEntry* entry :
         suggest_codes(merge_clots(reports_, takes_hedges), edition, day, table_)) {
      // Imaging cannot take back the clinician's diagnosis of cor pulmonale.
      if (entry->acuity != nlp::Acuity::chronic && (entry->sites & sites_in(Region::lung)) != 0 &&
          has_cor_pulmonale()) {
        continue;
      }
      audit_.suggested.push_back({dotted(entry->code, entry->edition), entry->title});
      if (std::ranges::count(codes_, entry, &RecordedCode::entry) > 0) continue;
      improvable = true;
      if (status == Status::coded)
        note("The findings also support {}.", audit_.suggested.back().code);
    }
    for (const RecordedCode& code : codes_) {
      if (code.entry->use == CodeUse::heading) note("{} is not a complete code.", code.code);
      if (!code.entry->is_valid_on(day))
        note("{} is not valid on the encounter's date.", code.code);
    }
    return improvable;
  }

  [[nodiscard]] bool has_cor_pulmonale() const {
    return std::ranges::any_of(codes_, [](auto& code) { return code.entry->cor_pulmonale; });
  }

  void add_cautions(std::span<const ShownClot> clots) {
    const auto any = [&](auto test) { return std::ranges::any_of(clots, test); };
    if (any([](auto& clot) { return clot.source->from_label_alone; }))
      note("The class says that there is a clot which no finding places, so it gets no code.");
    if (any([](auto& clot) { return clot.source->catheter_related; }))
      note("A clot is on a catheter or device, which may need a complication code too.");
    if (const std::string& reason = known_.examinations[*audit_.examination].review_reason;
        !reason.empty()) {
      note("The report is flagged for review ({}).", reason);
    }
    const auto strained = std::ranges::find_if(reports_, [](const Examination* report) {
      return std::ranges::any_of(report->clots, &Clot::right_heart_strain);
    });
    if (strained != reports_.end() && !has_cor_pulmonale()) {
      topics_.strain = *strained;
      note("Right heart strain is not cor pulmonale unless the clinician says so: query it.");
    }
  }

  void check_poa() {
    const Encounter& encounter = known_.encounter;
    if (!encounter.admitted || encounter.setting == Setting::outpatient) return;
    auto shown = audit_.recorded.begin();
    for (const RecordedCode& code : codes_) {
      if (!code.entry->is_current_vte()) continue;
      Code& recorded = *shown++;
      const auto fits = [&](const Clot& clot) {
        return agrees(*code.entry, clot.site, clot.side, clot.acuity);
      };
      const auto first = std::ranges::find_if(
          reports_, [&](auto* report) { return std::ranges::any_of(report->clots, fits); });
      if (first == reports_.end() || !(*first)->time) continue;
      // Where only days are known, the conflict must hold at any hour of them.
      const Time& scan = *(*first)->time;
      if (code.poa == Poa::no && latest(scan) - encounter.admitted->value < surely_on_admission) {
        note("{} is marked not present on admission, but was imaged within 24 hours.", code.code);
      } else if (code.poa == Poa::yes && code.entry->acuity != nlp::Acuity::chronic &&
                 scan.value - latest(*encounter.admitted) > hospital_onset) {
        note("{} is marked present on admission, but was first imaged after 48 hours.", code.code);
      } else {
        continue;
      }
      audit_.poa_conflict = recorded.poa_conflict = true;
    }
  }

  const Case& known_;
  const CodeTable& table_;
  std::vector<const Examination*> reports_;  // In order of time.
  std::vector<RecordedCode> codes_;
  QueryTopics topics_;
  Audit audit_;
};

}  // namespace

std::string_view name(Status status) {
  constexpr std::array<std::string_view, all_statuses.size()> names{
      "missed",        "mismatch",     "coded",    "unsupported",
      "indeterminate", "no_code_data", "unjoined", "no_vte"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view name(Imaging imaging) {
  constexpr std::array<std::string_view, 4> names{"positive", "indeterminate", "negative",
                                                  "absent"};
  return names[static_cast<std::size_t>(imaging)];
}

std::optional<Status> parse_status(std::string_view text) {
  const auto* found = std::ranges::find(all_statuses, text, [](Status one) { return name(one); });
  return found == all_statuses.end() ? std::nullopt : std::optional(*found);
}

Audit audit_encounter(const Case& known, const CodeTable& codes) {
  return Auditor(known, codes).run();
}

Audit audit_unjoined(const Examination& examination, std::string_view failure, Edition edition,
                     const CodeTable& codes, Setting setting) {
  Audit audit = audit_encounter(
      {.encounter = {.setting = setting}, .examinations = {&examination, 1}, .edition = edition},
      codes);
  if (audit.status == Status::no_code_data) audit.reasons.erase(audit.reasons.begin());
  if (audit.status == Status::no_vte) {
    const bool clears = (examination.cleared.left | examination.cleared.right) != 0;
    audit.imaging = clears ? Imaging::negative : Imaging::absent;
    audit.examination = 0;
    audit.by_person = examination.by_person;
    audit.evidence = examination.evidence;
    audit.time = examination.time;
    audit.modality = examination.modality;
  }
  audit.reasons.emplace(audit.reasons.begin(), failure);
  audit.status = Status::unjoined;
  return audit;
}

}  // namespace clotscan::audit
