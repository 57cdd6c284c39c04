#include "nlp/grammar/statements.h"

#include "nlp/grammar/mentions.h"
#include "nlp/grammar/remarks.h"

namespace clotscan::nlp {
namespace {

// "The report should read left."
void correct_side(Terms terms, Statements& statements) {
  for (std::size_t at = 0; at + 1 < terms.size(); ++at) {
    if (!terms[at].is(Cue::correction) || !terms[at + 1].is(Cue::side)) continue;
    const Side side = terms[at + 1].meaning->side;
    for (Statement& statement : statements) {
      if (are_opposite(statement.finding.side, side) && !statement.denies())
        statement.finding.side = side;
    }
    return;
  }
}

}  // namespace

void find_statements(const Document& document, const Exam& exam, Statements& statements) {
  constexpr CueSet relevant{cues::mention, cues::site,         Cue::side,    Cue::cause,
                            Cue::artefact, Cue::strain,        Cue::pronoun, Cue::correction,
                            Cue::unseen,   Cue::non_diagnostic};
  constexpr int longest_memory = 2;  // In sentences.

  statements.clear();
  Discourse discourse;
  std::vector<Site> sites;
  std::vector<Attachment> attachments;
  std::size_t recent = 0;  // The first statement of the last sentence that mentioned thrombus.
  int sentences_since = 0;
  bool strain = false;
  bool corrects = false;
  for (const Sentence& sentence : document.sentences) {
    const Terms terms = document.terms_of(sentence);
    discourse.enter(terms, sentence);
    if (sentence.before == Break::paragraph || ++sentences_since > longest_memory) {
      recent = statements.size();
    }
    if (sentence.section == Section::background || !sentence.cues.has(relevant)) continue;

    find_sites(terms, sentence, exam, discourse.side(), sites);
    attach_sites(terms, sites, attachments);
    discourse.note_label(terms, sites, sentence);
    const ParsedSentence parsed{document, exam, discourse, sentence, terms, sites, attachments};

    const std::size_t first = statements.size();
    read_mentions(parsed, statements);
    const bool mentioned = statements.size() > first;
    read_remarks(parsed, recent, statements);
    discourse.note_topic(sites, attachments);
    if (mentioned) recent = first;
    // A list of places under a mention keeps that mention in mind.
    if (mentioned || (statements.size() > first && statements.back().is_thrombus()))
      sentences_since = 0;
    strain = strain || parsed.find_affirmed(Cue::strain, Certainty::probable);
    if (sentence.section == Section::addendum && parsed.has(Cue::correction)) {
      corrects = true;
      if (!parsed.has(cues::mention)) correct_side(terms, statements);
    }
  }
  for (Statement& statement : statements) {
    statement.finding.right_heart_strain = strain;
    statement.corrects = corrects && statement.finding.section == Section::addendum;
  }
}

}  // namespace clotscan::nlp
