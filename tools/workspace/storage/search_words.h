// Text as the full-text index sees it, and a user's words as a query on that index.
#pragma once

#include <string>
#include <string_view>

namespace clotscan::workspace {

// Korean joins words and particles without a space, so each syllable becomes a word of its own, and
// a search for several is a phrase. So with Chinese and Japanese.
std::string indexed_text(std::string_view text);

// An FTS5 query in which all of `words` is quoted. UsageError past most_search_words.
std::string match_query(std::string_view words);

}  // namespace clotscan::workspace
