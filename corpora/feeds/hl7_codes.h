// What the statuses and value types of HL7 v2 results mean.
#pragma once

#include <optional>
#include <string_view>

#include "corpora/ascii.h"
#include "corpora/feeds/report_text.h"
#include "corpora/feeds/sending.h"

namespace clotscan {

// Of OBR-25 or OBX-11, as the standard writes it.
inline std::optional<Stage> coded_stage(std::string_view status) {
  if (status == "F" || status == "U") return Stage::final;
  if (is_among(status, "C M")) return Stage::corrected;
  if (is_among(status, "X D W")) return Stage::withdrawn;
  return is_among(status, "P R I S O A N") ? std::optional(Stage::preliminary) : std::nullopt;
}

// As senders write it too: "x", "X^Cancelled", "Cancelled". One that is not known counts as final,
// and would leave a cancelled report standing.
inline std::optional<Stage> written_stage(std::string_view status) {
  if (const auto stage = coded_stage(status); stage || status.empty()) return stage;
  if (has_word(status, "x d w cancelled canceled deleted")) return Stage::withdrawn;
  if (has_word(status, "c m corrected amended addended edited")) return Stage::corrected;
  if (has_word(status, "p r i s o prelim preliminary")) return Stage::preliminary;
  return has_word(status, "f u final") ? std::optional(Stage::final) : std::nullopt;
}

// In OBX-11, "A" is "amended".
inline std::optional<Stage> result_stage(std::string_view status) {
  return status == "A" ? Stage::corrected : written_stage(status);
}

inline bool is_coded_type(std::string_view type) { return is_among(type, "CE CWE CNE CF"); }

inline bool is_attachment_type(std::string_view type) { return type == "ED" || type == "RP"; }

// A type of the sender's own is text, since the others end at their first delimiter.
inline bool is_text_type(std::string_view type) {
  return type == "TX" || !(is_coded_type(type) || is_attachment_type(type) ||
                           is_among(type,
                                    "NM SN NR NA MA CD ID IS DT TM TS DTM DR CX EI HD MO CP CQ "
                                    "AD XAD PN XPN CN XCN XON TN XTN"));
}

}  // namespace clotscan
