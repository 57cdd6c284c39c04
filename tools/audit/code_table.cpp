#include "tools/audit/code_table.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "corpora/embedded_file.h"
#include "corpora/error.h"
#include "corpora/table/byte_stream.h"
#include "corpora/table/cell_text.h"
#include "corpora/table/column_search.h"
#include "corpora/times.h"

namespace clotscan::audit {

std::span<const EmbeddedFile> code_files();

namespace {

using nlp::Acuity;
using nlp::Side;

constexpr std::size_t field_count = 6;

// One line of the file. If `sided`, it stands for a heading and its four codes.
struct Line {
  CodeEntry entry;
  bool sided = false;
  char unsided = '9';
};

Sites read_sites(std::string_view field) {
  Sites sites = 0;
  for (const std::string& word : split_names(field)) {
    const auto named = parse_sites(word);
    if (!named) throw InputError("\"{}\" is not a site", word);
    sites |= *named;
  }
  return sites;
}

std::chrono::local_days read_day(std::string_view text) {
  const auto day = text.find('-') == 4 ? TimeColumn().read(text) : std::nullopt;
  if (!day) throw InputError("\"{}\" is not a date such as 2019-10-01", text);
  return std::chrono::floor<std::chrono::days>(day->value);
}

void read_trait(std::string_view trait, Line& line) {
  CodeEntry& entry = line.entry;
  const std::string_view value = trait.substr(trait.find('=') + 1);
  if (trait == "acute" || trait == "chronic") {
    entry.acuity = trait == "acute" ? Acuity::acute : Acuity::chronic;
  } else if (trait == "left" || trait == "right") {
    entry.side = trait == "left" ? Side::left : Side::right;
  } else if (trait == "bilateral") {
    entry.side = Side::bilateral;
  } else if (trait == "cor_pulmonale") {
    entry.cor_pulmonale = true;
  } else if (trait.starts_with("from=")) {
    entry.first_day = read_day(value);
  } else if (trait.starts_with("until=")) {
    entry.last_day = read_day(value);
  } else if (trait.starts_with("unsided=") && value.size() == 1) {
    line.unsided = value[0];
  } else {
    throw InputError("\"{}\" is not a trait", trait);
  }
}

Line read_line(std::string_view text, Edition edition) {
  std::vector<std::string_view> fields;
  for (const auto field : std::views::split(text, '|')) {
    fields.push_back(trim({field.begin(), field.end()}));
  }
  if (fields.size() != field_count) {
    throw InputError("a line is code | use | sites | further sites | traits | title");
  }
  Line line{.sided = fields[0].ends_with('#')};
  std::vector<Diagnosis> codes;
  parse_codes(fields[0].substr(0, fields[0].find('#')), edition, codes);
  if (codes.size() != 1 || codes[0].edition != edition) {
    throw InputError("\"{}\" is not one code of {}", fields[0], name(edition));
  }
  constexpr auto uses =
      std::to_array<std::string_view>({"suggest", "accept", "heading", "allow", "exclude"});
  const auto* use = std::ranges::find(uses, fields[1]);
  if (use == uses.end()) throw InputError("the use is suggest, accept, heading, allow or exclude");

  const Sites sites = read_sites(fields[2]);
  line.entry = {.code = codes[0].code,
                .edition = edition,
                .use = static_cast<CodeUse>(use - uses.begin()),
                .sites = sites,
                .agreeable = sites | read_sites(fields[3]),
                .title = std::string(fields[5])};
  if (sites == 0 && line.entry.use != CodeUse::exclude) throw InputError("the code has no site");
  for (const std::string& trait : split_names(fields[4])) read_trait(trait, line);
  return line;
}

std::vector<CodeEntry> expand(const Line& line) {
  if (!line.sided) return {line.entry};
  std::vector<CodeEntry> entries;
  const auto add = [&](std::string_view digit, Side side, std::string_view word) {
    CodeEntry& entry = entries.emplace_back(line.entry);
    entry.code += digit;
    entry.side = side;
    if (const std::size_t gap = entry.title.find("{}"); gap != std::string::npos)
      entry.title.replace(gap, 2, word);
    if (side == Side::bilateral) entry.title += ", bilateral";
    if (digit.empty() && entry.is_current_vte()) entry.use = CodeUse::heading;
  };
  add("", Side::none, "");
  add("1", Side::right, "right ");
  add("2", Side::left, "left ");
  add("3", Side::bilateral, "");
  add({&line.unsided, 1}, Side::none, "unspecified ");
  return entries;
}

}  // namespace

bool CodeEntry::is_valid_on(std::optional<std::chrono::local_days> day) const {
  return day ? first_day <= *day && *day <= last_day : last_day == std::chrono::local_days::max();
}

std::string_view built_in_codes() { return code_files().front().content; }

CodeTable::CodeTable(std::string_view content, std::string_view source) {
  if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
  std::optional<Edition> edition;
  std::size_t number = 0;
  for (const auto piece : std::views::split(content, '\n')) {
    ++number;
    const std::string_view text = trim({piece.begin(), piece.end()});
    if (text.empty() || text.starts_with('#')) continue;
    try {
      if (text.starts_with('[')) edition = parse_edition(text.substr(1, text.size() - 2));
      if (!edition) throw InputError("codes stand under [icd10cm], [icd10] or [icd9cm]");
      if (text.starts_with('[')) continue;
      for (CodeEntry& entry : expand(read_line(text, *edition))) {
        if (!positions_[static_cast<int>(*edition)].emplace(entry.code, entries_.size()).second)
          throw InputError("{} has a line already", dotted(entry.code, *edition));
        entries_.push_back(std::move(entry));
      }
    } catch (const InputError& error) {
      throw InputError("{}, line {}: {}; see docs/audit.md", source, number, error.what());
    }
  }
  if (entries_.empty()) {
    throw InputError("{} has no codes; start from 'clotscan audit --print-code-table'", source);
  }
}

CodeTable CodeTable::load(const std::string& path) {
  ByteStream file(path);
  std::string content;
  while (file.read(content)) {
    if (content.size() > 16 << 20) throw InputError("{} is over 16 MiB; check --code-table", path);
  }
  return CodeTable(content, file.name());
}

const CodeEntry* CodeTable::find(const Diagnosis& diagnosis) const {
  const auto& positions = positions_[static_cast<int>(diagnosis.edition)];
  constexpr std::size_t category_length = 3;
  // Most codes are of a category that the table does not have, which one look-up tells.
  const std::string_view category = std::string_view(diagnosis.code).substr(0, category_length);
  const auto first = positions.lower_bound(category);
  if (first == positions.end() || !first->first.starts_with(category)) return nullptr;
  for (std::string_view code = diagnosis.code; !code.empty(); code.remove_suffix(1)) {
    if (const auto found = positions.find(code); found != positions.end())
      return &entries_[found->second];
  }
  return nullptr;
}

const CodeEntry* CodeTable::suggest(Edition edition, Site site, Side side, Acuity acuity,
                                    std::optional<std::chrono::local_days> day) const {
  for (const CodeEntry& entry : entries_) {
    if (entry.edition != edition || entry.use != CodeUse::suggest ||
        (entry.sites & bit(site)) == 0 || !entry.is_valid_on(day) ||
        (entry.acuity != Acuity::unspecified && entry.acuity != acuity)) {
      continue;
    }
    if (entry.side == side || entry.side == Side::none) return &entry;
  }
  return nullptr;
}

}  // namespace clotscan::audit
