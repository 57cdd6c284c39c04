#include "nlp/grammar/tables.h"

#include <algorithm>
#include <array>

namespace clotscan::nlp {
namespace {

constexpr Meaning label_end{.cues = Cue::colon};
constexpr Meaning cell_end{.cues = Cue::turn};
constexpr Meaning thrombus_found{.cues = Cue::thrombus};
constexpr Meaning thrombus_denied{.cues = {Cue::thrombus, Cue::absent}};
constexpr Meaning not_compressible{.cues = Cue::sign};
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
  std::vector<Cell> cells;
  Terms rest = document.terms_of(sentence);
  for (std::uint32_t word = sentence.first_word; word < sentence.last_word;) {
    Cell cell{.first_word = word++};
    while (word < sentence.last_word && document.words[word].before != Break::cell) ++word;
    cell.last_word = word;
    std::size_t count = 0;
    for (; count < rest.size() && rest[count].first < word; ++count) {
      cell.cues |= rest[count].meaning->cues;
      cell.side = combine(cell.side, rest[count].meaning->side);
    }
    cell.terms = rest.first(count);
    rest = rest.subspan(count);
    cells.push_back(cell);
  }
  return cells;
}

constexpr CueSet column_kind{Cue::thrombus, Cue::compressible, Cue::side, Cue::earlier};
constexpr CueSet answer{Cue::answer_yes, Cue::answer_no, Cue::absent, Cue::present, Cue::partly};

bool is_header(const std::vector<Cell>& cells) {
  return cells.size() >= 2 && !cells[0].cues.has(cues::named_vessel) &&
         std::ranges::any_of(cells, [](const Cell& cell) { return cell.cues.has(column_kind); }) &&
         std::none_of(cells.begin() + 1, cells.end(), [](const Cell& cell) {
           return cell.cues.has(answer) || cell.last_word - cell.first_word > 4;
         });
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
  if (no || cell.cues.has(Cue::partly)) return &not_compressible;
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
    add(label_end, row[0]);
    if (answered != nullptr) add(*answered, cell);
    std::ranges::copy_if(cell.terms, std::back_inserter(out), [&](const Term& term) {
      return answered == nullptr || !term.is({answer, cues::negation, Cue::colon});
    });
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
  std::vector<Cell> header;
  std::vector<Term> added;
  for (Sentence& sentence : document.sentences) {
    const auto words = std::span(document.words)
                           .subspan(sentence.first_word, sentence.last_word - sentence.first_word);
    const auto columns =
        static_cast<std::size_t>(std::ranges::count(words, Break::cell, &Word::before)) + 1;
    if (sentence.before < Break::line || columns < 2 || columns > most_columns) continue;
    const std::vector<Cell> cells = split_cells(document, sentence);
    const auto first_term = static_cast<std::uint32_t>(document.terms.size() + added.size());
    if (is_header(cells)) {
      header = cells;
    } else if (!header.empty() &&
               cells[0].cues.has({cues::named_vessel, Cue::elsewhere, Cue::region}) &&
               !cells[0].cues.has(cues::mention) && cells[0].terms.size() <= 8) {
      expand_row(header, cells, added);
    } else {
      continue;
    }
    sentence.first_term = first_term;
    sentence.last_term = static_cast<std::uint32_t>(document.terms.size() + added.size());
    sentence.cues = cues_of(Terms(added).subspan(first_term - document.terms.size()));
  }
  std::ranges::copy(added, std::back_inserter(document.terms));
}

}  // namespace clotscan::nlp
