#include "tools/audit/encounter_parts.h"

#include "corpora/clinical/identifier.h"

namespace clotscan::audit {
namespace {

template <typename T>
void take_if_given(T& known, const T& given) {
  if (given != T{}) known = given;
}

// An ID keeps its first spelling.
Encounter overlaid(Encounter known, const Encounter& given) {
  if (known.id.empty()) known.id = given.id;
  if (id_key(known.patient_id) != id_key(given.patient_id))
    take_if_given(known.patient_id, given.patient_id);
  take_if_given(known.admitted, given.admitted);
  take_if_given(known.discharged, given.discharged);
  take_if_given(known.setting, given.setting);
  take_if_given(known.ward, given.ward);
  take_if_given(known.age, given.age);
  take_if_given(known.sex, given.sex);
  return known;
}

}  // namespace

bool are_two_patients(std::string_view a, std::string_view b) {
  return !a.empty() && !b.empty() && id_key(a) != id_key(b);
}

void EncounterParts::add(const Encounter& part) {
  const bool is_last = !part.admitted || part.admitted->value >= last_began_;
  if (is_last && part.admitted) {
    const auto began = part.admitted->value;
    // With days alone, a ward that was left on its first day shares that day with the next.
    const bool follows =
        part.ward != span_.ward && span_.discharged && span_.discharged->value <= began;
    if (last_began_ && (began > *last_began_ || follows)) last_has_ended_ = false;
    last_began_ = began;
  }
  if (is_last && part.discharged) last_has_ended_ = true;

  const Encounter& earlier = is_last ? span_ : part;
  Encounter joined = overlaid(earlier, is_last ? part : span_);
  if (earlier.admitted && earlier.admitted->value < joined.admitted.value().value)
    joined.admitted = earlier.admitted;
  if (earlier.discharged && earlier.discharged->value > joined.discharged.value().value)
    joined.discharged = earlier.discharged;
  if (earlier.setting == Setting::inpatient) joined.setting = earlier.setting;
  span_ = std::move(joined);
}

Encounter EncounterParts::whole() const {
  Encounter whole = span_;
  // A row that ends long after the last part began is of the whole stay, and not of a ward.
  if (!last_has_ended_ && whole.discharged &&
      whole.discharged->value - std::chrono::days(1) <= last_began_) {
    whole.discharged.reset();
  }
  return whole;
}

Encounter EncounterParts::over(Encounter known) const {
  if (known.discharged && span_.discharged && known.discharged->value <= span_.discharged->value)
    known.discharged.reset();
  return overlaid(std::move(known), whole());
}

}  // namespace clotscan::audit
