// One HL7 v2 message: its segments, fields and escapes. Faults are InputErrors without a place.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clotscan {

struct FeedPass;

// The piece of `text` with this number, from 1. Empty if there is none.
std::string_view piece(std::string_view text, char separator, std::size_t number);

class Hl7Segment {
 public:
  // Later fields are not used.
  static constexpr std::size_t kept_fields = 28;

  Hl7Segment() = default;
  Hl7Segment(std::string_view line, char separator);

  [[nodiscard]] std::string_view id() const { return fields_[0]; }
  // As written, by the standard's number.
  [[nodiscard]] std::string_view operator[](std::size_t field) const { return fields_[field]; }

 private:
  std::array<std::string_view, kept_fields> fields_;
};

class Hl7Message {
 public:
  // `bytes` start with MSH, and must outlive the reading. If they are raw, MSH-18 says what they
  // are.
  void read(std::string_view bytes, bool is_raw);

  [[nodiscard]] const Hl7Segment& header() const { return header_; }
  // A line break that a sender left in a field stays in its segment.
  [[nodiscard]] std::span<const std::string_view> lines() const { return lines_; }
  [[nodiscard]] Hl7Segment segment(std::string_view line) const { return {line, separator_}; }

  // Each of these is as written.
  [[nodiscard]] std::vector<std::string_view> repetitions(std::string_view field) const;
  [[nodiscard]] std::string_view component(std::string_view field, std::size_t number) const;
  [[nodiscard]] std::string_view subcomponent(std::string_view part, std::size_t number) const;

  // A component of the first repetition, up to its first subcomponent and without spaces around it.
  [[nodiscard]] std::string value(std::string_view field, std::size_t number = 1) const;
  // With escapes undone, and a line for each repetition. Other delimiters are text, as senders who
  // forget to escape them mean them to be.
  [[nodiscard]] std::string text(std::string_view written) const;

 private:
  void decode(std::string_view& bytes, bool is_raw);
  void split(std::string_view text);
  bool add_escape(std::string_view code, std::string& bytes, std::string& text) const;
  void add_bytes(std::string& bytes, std::string& text) const;

  char separator_ = '|';
  char component_ = '^';
  char repetition_ = '~';
  char escape_ = '\\';
  char subcomponent_ = '&';
  std::string charset_;  // As ICU names it. Empty: UTF-8.
  std::string decoded_;
  std::string joined_;
  Hl7Segment header_;
  std::vector<std::string_view> lines_;
};

// Adds the reports or results of an ORU message to the pass, and counts any other message.
void read_orders(const Hl7Message& message, FeedPass& pass);

}  // namespace clotscan
