// What the sheets of an xlsx file share: their list, their strings and their number styles.
//
// FreeXL 2.0 would be shorter, but it reads inline strings as empty and keeps only the last run of
// formatted text: "No <b>pulmonary</b> embolism" comes out as " embolism".
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "corpora/table/xlsx/number_style.h"
#include "corpora/table/xlsx/xml_part.h"

namespace clotscan::xlsx {

struct Sheet {
  std::string name;
  std::string part;
  bool hidden = false;
};

struct Workbook {
  explicit Workbook(Archive file);

  Archive archive;
  std::vector<Sheet> sheets;
  std::deque<std::string> strings;
  std::vector<NumberStyle> styles;
  bool counts_from_1904 = false;
};

// Collects the text of one string from its runs, without the phonetic guides between them.
class RichText {
 public:
  void start(std::string_view element) { phonetic_ = phonetic_ || element == "rPh"; }
  void end(std::string_view element, std::string_view text, const Archive& archive);
  // Adds text in which "_x000D_" stands for a character that XML cannot hold.
  void append(std::string_view text);
  std::string take();

 private:
  std::string text_;
  bool phonetic_ = false;
};

}  // namespace clotscan::xlsx
