// Turns the bytes that a feed carries into text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clotscan {

// Each is unset if its input is not what it is said to be.
std::optional<std::string> from_base64(std::string_view text);
std::optional<std::string> from_hex(std::string_view text);
// `charset` is any name that ICU knows. Empty: UTF-8.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset);

// A line for each block and table row, without tags, scripts and styles.
std::string html_text(std::string_view html);

// Whether it starts as a PDF or RTF file does, plain or in Base64.
bool is_document_file(std::string_view text);

// Of plain text or HTML, by a media type such as "text/html; charset=utf-8". Unset for anything
// else, and if it is blank. A byte order mark overrides the type's charset, and that overrides
// `charset`.
std::optional<std::string> attachment_text(std::string_view bytes, std::string_view media_type,
                                           std::string charset);

}  // namespace clotscan
