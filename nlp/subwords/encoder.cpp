#include "nlp/subwords/encoder.h"

#include "nlp/subwords/unigram.h"
#include "nlp/subwords/wordpiece.h"

namespace clotscan::nlp {

std::shared_ptr<const SubwordEncoder> load_subword_encoder(ArchiveReader& in) {
  const std::string_view kind = in.string();
  in.require(kind == wordpiece_kind || kind == unigram_kind, "an unknown tokeniser");
  try {
    return kind == wordpiece_kind ? load_wordpiece_encoder(in) : load_unigram_encoder(in);
  } catch (const InputError&) {
    in.refuse("a broken tokeniser");
  }
}

}  // namespace clotscan::nlp
