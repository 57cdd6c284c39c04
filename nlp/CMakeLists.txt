clotscan_library(text
  text/byte_classes.cpp
  text/normalized_text.cpp
  text/tokenizer.cpp)
target_link_libraries(clotscan_text PRIVATE hwy::hwy ICU::uc)

clotscan_library(nlp
  grammar/assertion.cpp
  grammar/attachment.cpp
  grammar/claims.cpp
  grammar/compounds.cpp
  grammar/discourse.cpp
  grammar/exam.cpp
  grammar/hard_wraps.cpp
  grammar/legibility.cpp
  grammar/locate.cpp
  grammar/mentions.cpp
  grammar/placement.cpp
  grammar/reconcile.cpp
  grammar/remarks.cpp
  grammar/scope_after.cpp
  grammar/scope_before.cpp
  grammar/sections.cpp
  grammar/sentences.cpp
  grammar/sift.cpp
  grammar/site_list.cpp
  grammar/sites.cpp
  grammar/statements.cpp
  grammar/tables.cpp
  grammar/terms.cpp
  grammar/words.cpp
  lexicon/lexicon.cpp
  lexicon/lexicon_file.cpp
  reader.cpp
  reading.cpp
  verdict.cpp
  vessel.cpp)
target_link_libraries(clotscan_nlp PUBLIC clotscan::records clotscan::text)
clotscan_embed(clotscan_nlp clotscan::nlp::built_in_lexicons
  lexicons/anatomy.txt
  lexicons/assertions.txt
  lexicons/clots.txt
  lexicons/grammar.txt
  lexicons/korean.txt
  lexicons/languages.txt)

find_library(SENTENCEPIECE_LIBRARY sentencepiece REQUIRED)
find_library(SENTENCEPIECE_TRAINING_LIBRARY sentencepiece_train REQUIRED)
clotscan_module(sentencepiece_module subwords/sentencepiece_module.cpp)
target_link_libraries(clotscan_sentencepiece_module
  PRIVATE fmt::fmt ${SENTENCEPIECE_LIBRARY} ${SENTENCEPIECE_TRAINING_LIBRARY})
clotscan_library(sentencepiece subwords/sentencepiece.cpp)
target_link_libraries(clotscan_sentencepiece PRIVATE clotscan::shared_library)
add_dependencies(clotscan_sentencepiece clotscan_sentencepiece_module)

# The tokenisers of pretrained checkpoints.
clotscan_library(subwords
  subwords/bert_words.cpp subwords/character_map.cpp subwords/encoder.cpp subwords/piece_index.cpp
  subwords/unigram.cpp subwords/wordpiece.cpp)
target_link_libraries(clotscan_subwords PRIVATE ICU::uc)
