// What earlier sentences and labels have put in the reader's mind: the vessel and the side that a
// sentence means when it names none.
#pragma once

#include <span>
#include <vector>

#include "nlp/grammar/attachment.h"

namespace clotscan::nlp {

class Discourse {
 public:
  // Call for every sentence, in order, before it is read.
  void enter(Terms terms, const Sentence& sentence);

  // Call with each sentence that names places: before its mentions are read, and after.
  void note_label(Terms terms, std::span<const Site> sites, const Sentence& sentence);
  void note_topic(std::span<const Site> sites, std::span<const Attachment> attachments);

  // From "Popliteal vein: ...", for the rest of its line.
  [[nodiscard]] std::span<const Site> label() const { return label_; }
  // The places last spoken of, unless they were called clear; else the label.
  [[nodiscard]] std::span<const Site> topic() const { return topic_.empty() ? label_ : topic_; }
  // From "LEFT" or "Right leg:", for the lines below it.
  [[nodiscard]] Side side() const { return side_; }

  // Whether the sentence is a bare item of the list under "No evidence of:".
  [[nodiscard]] bool is_denied_item() const { return denied_item_; }

 private:
  bool opens_denials_ = false;
  bool denied_item_ = false;
  std::vector<Site> label_;
  std::vector<Site> topic_;
  int topic_age_ = 0;         // In sentences.
  bool label_heads_ = false;  // It stands alone on its line, over the lines below.
  Side side_ = Side::none;
  bool side_heads_ = false;
  Section section_ = Section::background;
};

}  // namespace clotscan::nlp
