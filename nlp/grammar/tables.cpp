#include "nlp/grammar/tables.h"

#include <algorithm>
#include <array>

namespace clotscan::nlp {
namespace {

constexpr Meaning heading_end{.cues = Cue::colon};
constexpr Meaning cell_end{.cues = Cue::turn};
constexpr Meaning thrombus_found{.cues = Cue::thrombus};
constexpr Meaning thrombus_denied{.cues = {Cue::thrombus, Cue::absent}};
constexpr Meaning incompressible{.cues = Cue::sign};
constexpr Meaning compressible{.cues = Cue::clear};
constexpr std::array sides{Meaning{}, Meaning{.cues = Cue::side, .side = Side::left},
                           Meaning{.cues = Cue::side, .side = Side::right},
                           Meaning{.cues = Cue::side, .side = Side::bilateral}};

struct Cell {
  Terms terms;
  CueSet cues;
  Side side = Side::none;
  std::uint32_t first_word = 0;
  std::uint32_t last_word = 0;
};

std::vector<Cell> split_cells(const Document& document, const Sentence& sentence) {
  const auto words = std::span(document.words)
                         .subspan(sentence.first_word, sentence.last_word - sentence.first_word);
  std::vector<Cell> cells;
  if (std::ranges::count(words, Break::cell, &Word::before) == 0) return cells;
  Terms rest = document.terms_of(sentence);
  for (std::uint32_t word = sentence.first_word; word < sentence.last_word;) {
    Cell cell{.first_word = word++};
    while (word < sentence.last_word && document.words[word].before != Break::cell) ++word;
    cell.last_word = word;
    std::size_t count = 0;
    for (; count < rest.size() && rest[count].first < word; ++count) {
      cell.cues |= rest[count].meaning->cues;
      if (rest[count].is(document.compress_field())) cell.cues |= Cue::compressible;
      cell.side = combine(cell.side, rest[count].meaning->side);
    }
    cell.terms = rest.first(count);
    rest = rest.subspan(count);
    cells.push_back(cell);
  }
  return cells;
}

// A table's key: "N = does not compress; AT = acute thrombus".
class Key {
 public:
  void read(const Document& document, const Sentence& sentence) {
    constexpr std::size_t most_codes = 32;
    const Terms terms = document.terms_of(sentence);
    for (std::size_t at = 0; at < terms.size() && codes_.size() < most_codes; ++at) {
      if (document.spelling(terms[at].first) != "=" || terms[at].first == sentence.first_word)
        continue;
      const Terms rest = terms.subspan(at + 1);
      const auto end = std::ranges::find_if(
          rest, [](const Term& term) { return term.is({Cue::turn, Cue::comma, Cue::close}); });
      codes_.push_back({document.spelling(terms[at].first - 1), {rest.begin(), end}});
    }
  }

  // Gives a cell that is one of the codes the terms of its definition.
  void decode(const Document& document, Cell& cell) const {
    const auto code =
        std::ranges::find(codes_, document.spelling(cell.first_word), &Code::spelling);
    if (code == codes_.end() || cell.last_word != cell.first_word + 1) return;
    cell.terms = code->meaning;
    cell.cues = cues_of(code->meaning);
  }

 private:
  struct Code {
    std::string_view spelling;
    Terms meaning;
  };

  std::vector<Code> codes_;
};

constexpr CueSet column_kind{Cue::thrombus, Cue::compressible, Cue::side, Cue::earlier};
constexpr CueSet answer{Cue::answer_yes, Cue::answer_no, Cue::absent, Cue::present, Cue::partly};

// Prose can have a double space in it too, but a header and a row's name are only a few nouns.
bool is_name(const Cell& cell) {
  return cell.last_word - cell.first_word <= 6 &&
         !cell.cues.has({Cue::verb, Cue::shows, Cue::in, cues::negation});
}

bool is_header(std::span<const Cell> cells) {
  return std::ranges::any_of(cells, [](const Cell& cell) { return cell.cues.has(column_kind); }) &&
         std::ranges::all_of(cells, [&](const Cell& cell) {
           return is_name(cell) && !cell.cues.has(cues::named_vessel) &&
                  (&cell == cells.data() || !cell.cues.has(answer));
         });
}

bool is_row(std::span<const Cell> cells) {
  return is_name(cells[0]) && !cells[0].cues.has({cues::mention, Cue::clear}) &&
         cells[0].cues.has({cues::named_vessel, Cue::elsewhere, Cue::region});
}

// What a bare answer means in its column, if anything.
const Meaning* read_answer(const Cell& column, const Cell& cell) {
  if (cell.cues.has({Cue::thrombus, Cue::embolus})) return nullptr;
  const bool no = cell.cues.has({Cue::answer_no, Cue::absent, Cue::colon, cues::negation});
  if (column.cues.has(Cue::thrombus)) {
    if (no) return &thrombus_denied;
    const bool yes =
        cell.cues.has({answer, Cue::acuity, Cue::qualifier, Cue::blocked, Cue::change});
    return yes ? &thrombus_found : nullptr;
  }
  if (!column.cues.has(Cue::compressible) || cell.cues.has({Cue::colon, Cue::unseen}))
    return nullptr;
  if (no || cell.cues.has(Cue::partly)) return &incompressible;
  return cell.cues.has(answer) ? &compressible : nullptr;
}

// Each cell becomes a clause that names the row's vein again.
void expand_row(const std::vector<Cell>& header, const std::vector<Cell>& row,
                std::vector<Term>& out) {
  // A header may leave the cell above the veins' names blank.
  const std::size_t skipped = header[0].cues.has(column_kind) && header.size() < row.size() ? 1 : 0;
  const auto add = [&](const Meaning& meaning, const Cell& cell) {
    out.push_back({&meaning, cell.first_word, cell.last_word, 0});
  };
  for (std::size_t at = 1; at < row.size(); ++at) {
    const Cell& cell = row[at];
    const Cell column = at - skipped < header.size() ? header[at - skipped] : Cell{};
    if (column.cues.has({Cue::earlier, Cue::other_study})) continue;
    // Under "Thrombus  Right  Left", the corner says what the columns hold.
    const bool only_side = skipped == 0 && column.side != Side::none &&
                           !column.cues.has({Cue::thrombus, Cue::compressible});
    const Meaning* answered = read_answer(only_side ? header[0] : column, cell);
    if (answered == nullptr && !cell.cues.has({cues::mention, Cue::unseen, Cue::clear, Cue::cause}))
      continue;

    const Side side = column.side != Side::none ? column.side : header[0].side;
    if (side != Side::none && !(skipped == 1 && column.side == Side::none))
      add(sides[static_cast<std::size_t>(side)], row[0]);
    std::ranges::copy(row[0].terms, std::back_inserter(out));
    add(heading_end, row[0]);
    if (answered != nullptr) add(*answered, cell);
    for (const Term& term : cell.terms) {
      if (answered == nullptr || !term.is({answer, cues::negation, Cue::colon}))
        add(*term.meaning, cell);
    }
    // A column for the clot's age speaks of the cell before it.
    if (at + 1 < row.size() && row[at + 1].terms.size() == 1 && row[at + 1].cues.has(Cue::acuity) &&
        header.size() + skipped > at + 1 && !header[at + 1 - skipped].cues.has(column_kind)) {
      out.push_back(row[at + 1].terms[0]);
    }
    add(cell_end, cell);
  }
}

}  // namespace

void expand_tables(Document& document) {
  constexpr std::size_t most_columns = 24;
  constexpr std::uint32_t longest_subheading = 4;  // In words: "Superficial veins".
  if (!document.has_cells) return;
  std::vector<Cell> header;
  Sentence* heading = nullptr;
  std::vector<Term> added;
  const auto next_term = [&] {
    return static_cast<std::uint32_t>(document.terms.size() + added.size());
  };
  Key key;
  for (const Sentence& sentence : document.sentences) {
    if (sentence.cues.has(Cue::colon) &&
        (sentence.section == Section::background || !sentence.cues.has(cues::named_vessel)))
      key.read(document, sentence);
  }
  for (Sentence& sentence : document.sentences) {
    if (sentence.before < Break::line ||
        (header.empty() && !sentence.cues.has({column_kind, Cue::compression})))
      continue;
    std::vector<Cell> cells = split_cells(document, sentence);
    if (cells.size() < 2 || cells.size() > most_columns) {
      if (sentence.last_word - sentence.first_word > longest_subheading) header.clear();
    } else if (is_header(cells)) {
      header = cells;
      heading = &sentence;
    } else if (!header.empty() && is_row(cells)) {
      // The header's "Thrombus" asks a question.
      heading->last_term = heading->first_term;
      heading->cues = {};
      for (Cell& cell : std::span(cells).subspan(1)) key.decode(document, cell);
      const std::size_t first = added.size();
      sentence.first_term = next_term();
      expand_row(header, cells, added);
      sentence.last_term = next_term();
      sentence.cues = cues_of(Terms(added).subspan(first));
    }
  }
  std::ranges::copy(added, std::back_inserter(document.terms));
}

}  // namespace clotscan::nlp
