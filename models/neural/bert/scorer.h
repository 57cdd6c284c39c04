// Scores reports with a fine-tuned model of the BERT family.
#pragma once

#include <memory>
#include <string_view>

#include "models/neural/bert/config.h"
#include "models/neural/bert/windows.h"
#include "models/neural/weights.h"
#include "models/scorer.h"

namespace clotscan::models::neural {

inline constexpr std::string_view bert_scorer_kind = "bert";

struct BertClassifier {
  BertConfig config;
  Weights weights;
  std::shared_ptr<const nlp::SubwordEncoder> encoder;
  Windowing windowing;
  bool int8 = true;  // Multiply in 8 bits, and go back to 32 for close calls.
};

// Throws InputError, without a place, if the parts do not fit one another.
std::unique_ptr<const Scorer> bert_scorer(BertClassifier model);
std::unique_ptr<const Scorer> load_bert_scorer(ArchiveReader& in);

}  // namespace clotscan::models::neural
