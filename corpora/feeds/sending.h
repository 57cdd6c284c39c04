// A feed sends one report or result several times, and not always in order. This says which stands.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

// Workspaces hold these numbers.
enum class Stage : std::uint8_t { preliminary, final, corrected, withdrawn };

inline constexpr std::array<std::string_view, 4> stage_names{"preliminary", "final", "corrected",
                                                             "withdrawn"};

constexpr std::string_view name(Stage stage) { return stage_names[static_cast<int>(stage)]; }

struct Sending {
  Stage stage = Stage::final;
  // Both are written so that they sort as text, and are empty where unknown.
  std::string issued;  // When the source last changed it.
  std::string sent;

  // Whether this takes the place of one that came before it. Of two that nothing tells apart, it
  // does.
  [[nodiscard]] bool replaces(const Sending& earlier) const;
  bool operator==(const Sending&) const = default;
};

// Two systems may number their orders alike, and one patient's must never replace another's.
constexpr bool may_be_one_patient(std::string_view a, std::string_view b) {
  return a.empty() || b.empty() || a == b;
}

// A report as a whole, or an addendum that was sent without it.
struct SentText {
  Sending sending;
  bool is_addendum = false;
  std::string text;  // Empty where only the stage changes.
};

class ReportHistory {
 public:
  // False if what it already has takes precedence.
  bool take(SentText sent);
  // Adds the report of another examination under the same number. False unless both are final.
  bool join(const SentText& sent);

  [[nodiscard]] bool empty() const { return !whole_ && addenda_.empty(); }
  [[nodiscard]] Stage stage() const { return whole_ ? whole_->sending.stage : Stage::preliminary; }
  // The report, followed by the addenda that it lacks.
  [[nodiscard]] std::string text() const;
  // All that still counts. Another history that takes these comes to the same.
  [[nodiscard]] std::vector<SentText> parts() const;

 private:
  bool take_addendum(SentText addendum);

  std::optional<SentText> whole_;
  std::vector<SentText> addenda_;
};

}  // namespace clotscan
