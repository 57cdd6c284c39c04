#include "corpora/table/xlsx/xml_part.h"

#include <expat.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <utility>

#include "corpora/error.h"
#include "corpora/table/table_reader.h"

namespace clotscan::xlsx {
namespace {

// The parser holds every open element in memory.
constexpr int deepest_element = 64;

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == attribute) return pair[1];
  }
  return {};
}

void Archive::refuse() const {
  throw InputError(
      "{} is a damaged workbook or another kind of zip file; unpack it, or save it "
      "again as .xlsx or CSV",
      name);
}

void XmlPart::guarded(void* self, const auto& call) {
  auto& part = *static_cast<XmlPart*>(self);
  try {
    if (!part.failure_) call(part);
  } catch (...) {
    part.failure_ = std::current_exception();
  }
}

XmlPart::XmlPart(Archive archive, const std::string& part, XmlHandlers handlers)
    : archive_(std::move(archive)),
      handlers_(std::move(handlers)),
      zip_(unzOpen64(archive_.path.c_str()), unzClose),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  constexpr int any_case = 2;
  unz_file_info64 info{};
  if (!zip_ || unzLocateFile(zip_.get(), part.c_str(), any_case) != UNZ_OK ||
      unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK ||
      unzOpenCurrentFile(zip_.get()) != UNZ_OK) {
    archive_.refuse();
  }
  size_ = static_cast<double>(info.uncompressed_size);

  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** pairs) {
    guarded(self, [&](XmlPart& xml) {
      if (++xml.depth_ > deepest_element) xml.archive_.refuse();
      xml.text_.clear();
      xml.handlers_.start({local_name(name), pairs});
    });
  });
  XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
    guarded(self, [&](XmlPart& xml) {
      --xml.depth_;
      xml.handlers_.end(local_name(name), xml.text_);
      xml.text_.clear();
    });
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
    guarded(self, [&](XmlPart& xml) {
      if (xml.text_.append(text, size).size() > max_row_bytes) xml.archive_.refuse();
    });
  });
}

bool XmlPart::parse_more() {
  if (ended_) return false;
  constexpr int piece_bytes = 64 << 10;
  void* piece = XML_GetBuffer(parser_.get(), piece_bytes);
  const int size = piece == nullptr ? -1 : unzReadCurrentFile(zip_.get(), piece, piece_bytes);
  ended_ = size == 0;
  // Closing verifies the checksum.
  if (size < 0 || (ended_ && unzCloseCurrentFile(zip_.get()) != UNZ_OK)) archive_.refuse();
  const XML_Status status = XML_ParseBuffer(parser_.get(), size, static_cast<int>(ended_));
  if (failure_) std::rethrow_exception(failure_);
  if (status != XML_STATUS_OK) archive_.refuse();
  done_ += size;
  return true;
}

void XmlPart::parse_all() {
  while (parse_more()) {
  }
}

double XmlPart::share_done() const { return done_ / std::max({size_, done_, 1.0}); }

}  // namespace clotscan::xlsx
