#include "corpora/feeds/sending.h"

#include <algorithm>
#include <utility>

#include "corpora/feeds/incomplete.h"
#include "corpora/feeds/report_text.h"

namespace clotscan {
namespace {

// Every addendum is compared with the whole text. Past these, they are kept as one.
constexpr std::size_t most_addenda = 100;
// Likewise, a longer text is not searched for each one that joins it.
constexpr std::size_t most_searched_bytes = 64 << 10;

bool differ(std::string_view a, std::string_view b) { return !a.empty() && !b.empty() && a != b; }

bool is_readable(const SentText& sent) {
  return !sent.text.empty() && !sent.text.starts_with(incomplete_mark);
}

bool is_before(const Sending& a, const Sending& b) {
  return differ(a.issued, b.issued) ? a.issued < b.issued
                                    : differ(a.sent, b.sent) && a.sent < b.sent;
}

}  // namespace

bool Sending::replaces(const Sending& earlier) const {
  if ((stage == Stage::preliminary) != (earlier.stage == Stage::preliminary)) {
    return stage > earlier.stage;
  }
  if (differ(issued, earlier.issued)) return issued > earlier.issued;
  // A message that is sent again gets a new time, so that alone never undoes a correction.
  if (stage != earlier.stage && std::max(stage, earlier.stage) == Stage::corrected) {
    return stage > earlier.stage;
  }
  return differ(sent, earlier.sent) ? sent > earlier.sent : stage >= earlier.stage;
}

bool ReportHistory::take(SentText sent) {
  if (sent.is_addendum) return take_addendum(std::move(sent));
  if (!whole_) {
    whole_ = std::move(sent);
    return true;
  }
  // Many systems send each stage both as text and as a PDF.
  const bool is_twin =
      sent.sending.stage == stage() &&
      (stage() != Stage::corrected || !differ(sent.sending.issued, whole_->sending.issued));
  const bool is_later = sent.sending.replaces(whole_->sending);
  const bool takes_text = is_twin && is_readable(sent) != is_readable(*whole_)
                              ? is_readable(sent)
                              : !sent.text.empty() && (is_later || whole_->text.empty());
  if (takes_text) whole_->text = std::move(sent.text);
  if (is_later) whole_->sending = std::move(sent.sending);
  return is_later || takes_text;
}

bool ReportHistory::join(const SentText& sent) {
  const auto is_final_report = [](const SentText& one) {
    return one.sending.stage == Stage::final && !one.is_addendum && is_readable(one);
  };
  if (!whole_ || !is_final_report(*whole_) || !is_final_report(sent)) return false;
  std::string& text = whole_->text;
  if (text.size() > most_searched_bytes || !has_words_of(text, sent.text)) {
    text.append("\n\n") += sent.text;
  }
  if (sent.sending.replaces(whole_->sending)) whole_->sending = sent.sending;
  return true;
}

bool ReportHistory::take_addendum(SentText addendum) {
  const auto known = std::ranges::find(addenda_, addendum.text, &SentText::text);
  if (known != addenda_.end()) {
    if (!addendum.sending.replaces(known->sending)) return false;
    known->sending = std::move(addendum.sending);
  } else if (addenda_.size() >= most_addenda) {
    if (addendum.sending.stage == Stage::withdrawn) return false;
    addenda_.back().text.append("\n\n") += addendum.text;
    addenda_.back().sending = std::move(addendum.sending);
  } else {
    const auto later = std::ranges::find_if(addenda_, [&](const SentText& other) {
      return is_before(addendum.sending, other.sending);
    });
    addenda_.insert(later, std::move(addendum));
  }
  return true;
}

std::string ReportHistory::text() const {
  std::string text = whole_ ? whole_->text : "";
  for (const SentText& addendum : addenda_) {
    const std::string appended = "\n\n" + addendum.text;
    if (addendum.sending.stage == Stage::withdrawn) {
      if (const auto at = text.find(appended); at != text.npos) text.erase(at, appended.size());
      continue;
    }
    // An addendum has the last word with the reader, so it must not outlast a later correction.
    if (stage() == Stage::corrected && is_before(addendum.sending, whole_->sending)) continue;
    if (text.empty()) text = incomplete_line("only an addendum was sent");
    if (!has_words_of(text, addendum.text)) text += appended;
    if (!is_readable(addendum) && !text.starts_with(incomplete_mark)) {
      text.insert(0, incomplete_line("an addendum cannot be read") + "\n\n");
    }
  }
  return text;
}

std::vector<SentText> ReportHistory::parts() const {
  std::vector<SentText> parts = addenda_;
  if (whole_) parts.insert(parts.begin(), *whole_);
  return parts;
}

}  // namespace clotscan
