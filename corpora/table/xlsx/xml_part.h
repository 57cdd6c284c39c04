// One XML file inside a workbook's zip archive, parsed a piece at a time.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace clotscan::xlsx {

// Names are given without their namespace, which differs between the programs that write xlsx.
struct XmlElement {
  std::string_view name;
  const char** attributes;

  // The attribute's value, or empty.
  std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
  std::function<void(const XmlElement&)> start = [](const XmlElement&) {};
  // `text` is what stands between the previous tag and this end tag.
  std::function<void(std::string_view name, std::string_view text)> end = [](auto, auto) {};
};

struct Archive {
  std::string path;
  std::string name;  // For messages.

  [[noreturn]] void refuse() const;
};

class XmlPart {
 public:
  XmlPart(Archive archive, const std::string& part, XmlHandlers handlers);
  XmlPart(const XmlPart&) = delete;
  XmlPart& operator=(const XmlPart&) = delete;

  // Calls the handlers for the next piece. False once all is parsed.
  bool parse_more();
  void parse_all();
  // From 0 to 1.
  [[nodiscard]] double share_done() const;

 private:
  // An exception must not pass through the C parser.
  static void guarded(void* self, const auto& call);

  Archive archive_;
  XmlHandlers handlers_;
  std::unique_ptr<void, int (*)(void*)> zip_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::string text_;
  std::exception_ptr failure_;
  double size_ = 0;
  double done_ = 0;
  int depth_ = 0;
  bool ended_ = false;
};

}  // namespace clotscan::xlsx
