// Puts a report's text together from the parts in which a feed sends it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clotscan {

struct FeedRecord;

// Whether a word of `text`, in any case, is among `words`, which are in small letters.
bool has_word(std::string_view text, std::string_view words);
// Whether `part` is in `text`, whatever their spaces and line breaks.
bool has_words_of(std::string_view text, std::string_view part);

inline constexpr std::string_view impression_heading = "IMPRESSION";
inline constexpr std::string_view addendum_heading = "ADDENDUM";

inline constexpr std::string_view attachment_cause =
    "it came as a PDF, a link or another attachment";

// For a part with this code and name. Empty for the body, and unset if neither names a section.
std::optional<std::string_view> section_heading(std::string_view code, std::string_view name);

class ReportText {
 public:
  // Under `heading`, since a clot in the indication or an addendum means something else.
  void add(std::string_view heading, std::string_view lines, bool is_prose = true);
  // A PDF, a link or the like.
  void add_unread() { has_unread_ = true; }

  // Each call passes over the whole text, so only the first hundred look.
  [[nodiscard]] bool has(std::string_view lines) {
    return ++searches_ <= 100 && has_words_of(text_, lines);
  }
  [[nodiscard]] bool is_blank() const { return text_.empty(); }
  [[nodiscard]] bool has_unread() const { return has_unread_; }

  // Sets `text` and `is_addendum`.
  void finish(FeedRecord& report);

 private:
  [[nodiscard]] bool is_addendum() const;

  std::string text_;
  std::string_view heading_;
  int searches_ = 0;
  bool has_prose_ = false;
  bool has_other_than_addenda_ = false;
  bool has_unread_ = false;
};

}  // namespace clotscan
