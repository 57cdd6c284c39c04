#include "nlp/subwords/sentencepiece.h"

#include "corpora/error.h"
#include "corpora/shared_library.h"
#include "nlp/subwords/sentencepiece_module.h"

namespace clotscan::nlp {
namespace {

constexpr std::string_view module_name = "sentencepiece_module";

}  // namespace

std::shared_ptr<const SentencePiece> load_sentencepiece(std::string_view bytes) {
  auto* const load =
      open_module(module_name)
          .function<decltype(clotscan_load_sentencepiece)>("clotscan_load_sentencepiece");
  std::shared_ptr<const SentencePiece> model(load(bytes));
  if (!model) throw InputError("the SentencePiece model cannot be read");
  return model;
}

std::shared_ptr<const SentencePiece> train_sentencepiece(std::span<const CountedWord> words,
                                                         std::size_t pieces) {
  auto* const train =
      open_module(module_name)
          .function<decltype(clotscan_train_sentencepiece)>("clotscan_train_sentencepiece");
  std::shared_ptr<const SentencePiece> model(train(words, pieces));
  if (!model) throw InputError("no subwords can be learnt from these reports; use whole words");
  return model;
}

}  // namespace clotscan::nlp
