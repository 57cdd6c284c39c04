// Matches the IDs of several tables, one of which may have lost its leading zeros.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "corpora/clinical/identifier.h"

namespace clotscan::audit {

class IdMatcher {
 public:
  // Show it each table's IDs before asking for keys. Where one table has both 007 and 7, it has
  // kept its zeros, and those are two IDs.
  void survey(auto&& ids) {
    std::unordered_map<std::string_view, std::string_view> padded;
    for (const std::string_view id : ids) {
      if (id_key(id) != id) padded.emplace(id_key(id), id);
    }
    if (padded.empty()) return;
    for (const std::string_view id : ids) {
      const auto found = padded.find(id_key(id));
      if (found != padded.end() && found->second != id) exact_.emplace(found->first);
    }
  }

  // A part of `id`.
  [[nodiscard]] std::string_view key(std::string_view id) const {
    return exact_.contains(id_key(id)) ? id : id_key(id);
  }

 private:
  std::set<std::string, std::less<>> exact_;
};

}  // namespace clotscan::audit
