#include "models/neural/checkpoint/checkpoint.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "corpora/report_reader.h"
#include "models/checksum.h"
#include "models/neural/checkpoint/parts.h"
#include "tests/corpora/refusal.h"
#include "tests/models/neural/checkpoint/tiny_files.h"
#include "tests/support/minilm.h"

namespace clotscan::models::neural {
namespace {

using namespace std::string_literals;
using test::replaced;
using test::tiny_file;

std::vector<std::string> expected(std::string_view name) {
  std::vector<std::string> rows;
  JsonValue(tiny_file("token_ids.json"), "")[name].for_each_item(
      [&](const JsonValue& row) { rows.push_back(row.text()); });
  EXPECT_FALSE(rows.empty());
  return rows;
}

std::vector<nlp::TokenId> encode(const nlp::SubwordEncoder& encoder, std::string_view text) {
  std::vector<nlp::TokenId> ids;
  encoder.encode(text, ids);
  return ids;
}

std::vector<std::string> rows_of(const nlp::SubwordEncoder& encoder,
                                 std::vector<std::string> texts) {
  for (std::string& text : texts) text = fmt::to_string(fmt::join(encode(encoder, text), " "));
  return texts;
}

std::vector<std::string> texts_in(const std::filesystem::path& path) {
  std::vector<std::string> texts;
  for (const Report& report : ReportReader({path}).read_all()) texts.push_back(report.text);
  return texts;
}

class Tokenisers : public testing::Test {
 protected:
  // By way of a model file.
  std::shared_ptr<const nlp::SubwordEncoder> open(std::string_view name, const std::string& content,
                                                  std::string_view settings = "{}") {
    folder.write("tokenizer_config.json", settings);
    ArchiveWriter out;
    read_encoder(folder.write(name, content))->save(out);
    ArchiveReader in(out.bytes(), "a.model");
    return nlp::load_subword_encoder(in);
  }

  test::TempFolder folder;
  std::vector<std::string> texts = expected("texts");
  std::string vocabulary = tiny_file("vocab.txt");
};

TEST_F(Tokenisers, WordPieceFollowsItsSettingsAsHuggingFaceDoes) {
  constexpr std::string_view uncased =
      R"({"do_lower_case": true, "unk_token": {"content": "[UNK]"}})";
  EXPECT_EQ(rows_of(*open("vocab.txt", vocabulary, uncased), texts), expected("uncased"));
  const std::string json = tiny_file("wordpiece.json");
  EXPECT_EQ(rows_of(*open("tokenizer.json", json), texts), expected("accents"));
  constexpr std::string_view cased = R"({"do_lower_case": false, "tokenize_chinese_chars": true})";
  EXPECT_EQ(rows_of(*open("tokenizer.json", json, cased), texts), expected("cased"));
}

TEST_F(Tokenisers, AVocabularyAloneIsCasedIfItHasCapitals) {
  EXPECT_EQ(rows_of(*open("vocab.txt", vocabulary), texts), expected("cased"));
  const auto uncased = open("vocab.txt", "[UNK]\r\n[CLS]\r\n[SEP]\r\ndvt \r\n\r\n");
  EXPECT_EQ(uncased->size(), 4U);
  EXPECT_THAT(encode(*uncased, "DVT"), testing::ElementsAre(3));
  EXPECT_EQ(uncased->opening(), 1);
  EXPECT_EQ(uncased->closing(), 2);
}

TEST_F(Tokenisers, XlmRobertaHasHuggingFacesIdsFromEitherFile) {
  EXPECT_EQ(rows_of(*open("tokenizer.json", tiny_file("unigram.json")), texts),
            expected("unigram"));
  const auto encoder = open("sentencepiece.bpe.model", tiny_file("sentencepiece.bpe.model"));
  EXPECT_EQ(rows_of(*encoder, texts), expected("unigram"));
  EXPECT_EQ(encoder->size(), 202U);
}

TEST_F(Tokenisers, NoBytesGiveAMarkOrAnIdOutsideTheVocabulary) {
  const std::array encoders{open("vocab.txt", vocabulary),
                            open("tokenizer.json", tiny_file("unigram.json"))};
  EXPECT_TRUE(rc::check([&](const std::string& before, const std::string& after) {
    const std::string text = before + "</s> <s> [SEP] [CLS]" + after;
    for (const auto& encoder : encoders) {
      for (const nlp::TokenId id : encode(*encoder, text)) {
        RC_ASSERT(id >= 0 && std::cmp_less(id, encoder->size()));
        RC_ASSERT(id != encoder->opening() && id != encoder->closing());
      }
    }
  }));
}

TEST_F(Tokenisers, OtherKindsAreRefusedByName) {
  test::expect_refusal(
      [&] { open("vocab.txt", vocabulary, R"({"tokenizer_class": "BertJapaneseTokenizer"})"); },
      {"tokenizer_config.json", "BertJapaneseTokenizer"});
  test::expect_refusal([&] { open("tokenizer.json", R"({"model": {"merges": []}})"); },
                       {"byte-pair"});
  test::expect_refusal(
      [&] {
        open("tokenizer.json", R"({"added_tokens": [{"content": "ivc", "special": false}]})");
      },
      {"added token \"ivc\""});
  test::expect_refusal([&] { open("vocab.txt", "a\n"); }, {"vocab.txt", "[UNK]"});
}

TEST(MiniLm, IsDownloadedByNameAndHasHuggingFacesIds) {
  const auto folder = test::minilm_folder();
  if (!folder) GTEST_SKIP() << "the hub cannot be reached";
  const Checkpoint checkpoint = read_checkpoint(*folder);
  EXPECT_EQ(checkpoint.weights.size(), 5 + 6 * 16 + 2U);
  EXPECT_EQ(rows_of(*checkpoint.encoder, expected("texts")), expected("minilm"));
  EXPECT_EQ(
      rows_of(*checkpoint.encoder, texts_in(test::source_path("corpora/samples/reports.csv"))),
      expected("minilm_samples"));

  JsonValue(tiny_file("token_ids.json"), "")["minilm_digests"].for_each_member(
      [&](const std::string& name, const JsonValue& digest) {
        const std::filesystem::path path = test::shared_path("reports") / name;
        if (!exists(path)) return;
        const std::string sum = checksum(
            fmt::format("{}\n", fmt::join(rows_of(*checkpoint.encoder, texts_in(path)), "\n")));
        const std::vector<unsigned char> bytes(sum.begin(), sum.end());
        EXPECT_EQ(fmt::format("{:02x}", fmt::join(bytes, "")), digest.text()) << name;
      });
}

class CheckpointFiles : public testing::Test {
 protected:
  CheckpointFiles() {
    folder.write("config.json", config);
    folder.write("vocab.txt", tiny_file("vocab.txt"));
  }

  Checkpoint read(std::string_view name, const std::string& content) {
    for (const std::string_view file : weight_files) remove(folder.path() / file);
    folder.write(name, content);
    return read_checkpoint(folder.path());
  }

  void expect_refused(std::string_view name, const std::string& content, std::string_view reason) {
    test::expect_refusal([&] { read(name, content); }, {name, reason});
  }

  // By the rule of checkpoint_fixtures.py.
  static void expect_planted_weights(const Weights& weights, bool with_pooler) {
    EXPECT_EQ(weights.size(), with_pooler ? 23U : 21U);
    EXPECT_THAT(weights.at("encoder.layer.0.intermediate.dense.weight").shape,
                testing::ElementsAre(6, 4));
    for (const auto& [name, tensor] : weights) {
      for (std::size_t i = 0; i < tensor.values.size(); ++i) {
        ASSERT_EQ(tensor.values[i], (static_cast<float>((name.size() + i) % 64) - 32) / 8) << name;
      }
    }
  }

  test::TempFolder folder;
  std::string config = tiny_file("config.json");
  std::string halves = tiny_file("f16.safetensors");
};

TEST_F(CheckpointFiles, SafetensorsAreReadIn16BitsAndInShards) {
  expect_planted_weights(read("model.safetensors", halves).weights, false);
  expect_planted_weights(read("model.safetensors", tiny_file("bf16.safetensors")).weights, false);
  for (const char* shard :
       {"model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"}) {
    folder.write(shard, tiny_file(shard));
  }
  constexpr std::string_view index = "model.safetensors.index.json";
  expect_planted_weights(read(index, tiny_file(index)).weights, true);
  expect_refused(index, replaced(tiny_file(index), "model-0", "../model-0"), "a shard named");
}

TEST_F(CheckpointFiles, TheSmallestHalvesAreExactAndInfinityIsRefused) {
  const auto ending_in = [&](const std::string& bits) {
    return halves.substr(0, halves.size() - 2) + bits;
  };
  const Weights weights = read("model.safetensors", ending_in("\x01\x80")).weights;
  EXPECT_EQ(weights.at("encoder.layer.0.output.dense.weight").values.back(), -0x1p-24F);
  expect_refused("model.safetensors", ending_in("\x00\x7C"s), "not a number");
}

TEST_F(CheckpointFiles, PyTorchFilesAreReadWithTiedAndStridedTensorsAndOldNames) {
  expect_planted_weights(read("pytorch_model.bin", tiny_file("zip.bin")).weights, true);
  expect_planted_weights(read("pytorch_model.bin", tiny_file("legacy.bin")).weights, true);
}

TEST_F(CheckpointFiles, APickleThatCallsAnythingElseIsRefusedByName) {
  expect_refused("pytorch_model.bin",
                 replaced(tiny_file("legacy.bin"), "collections\nOrderedDict", "builtins\nprint"),
                 "\"builtins.print\"");
}

TEST_F(CheckpointFiles, APickleCannotGrowWithoutBound) {
  const std::string start = tiny_file("legacy.bin").substr(0, 15);
  expect_refused("pytorch_model.bin", start + std::string(1 << 21, 'N'), "too long");
}

TEST_F(CheckpointFiles, DamageIsRefusedOrHarmless) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"model.safetensors", halves},
      {"pytorch_model.bin", tiny_file("zip.bin")},
      {"pytorch_model.bin", tiny_file("legacy.bin")},
      {"sentencepiece.bpe.model", tiny_file("sentencepiece.bpe.model")}};
  for (const auto& [name, content] : files) {
    const auto open = [&](const std::string& bytes) {
      if (name.ends_with(".model"))
        return encode(*read_encoder(folder.write(name, bytes)), "Ｄﬁé½");
      return encode(*read(name, bytes).encoder, "");
    };
    EXPECT_THROW(open(content.substr(0, content.size() - 9)), InputError) << name;
    EXPECT_TRUE(rc::check([&](char byte) {
      std::string damaged = content;
      damaged[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, damaged.size()))] = byte;
      try {
        open(damaged);
      } catch (const InputError& error) {
        RC_ASSERT(std::string_view(error.what()).starts_with(folder.path().native()));
      }
    }));
  }
}

TEST_F(CheckpointFiles, WhatIsMissingOrDoesNotFitIsNamed) {
  test::expect_refusal([&] { read_checkpoint(folder.path()); }, {"has no model.safetensors or"});
  expect_refused("model.safetensors", "version https://git-lfs.github.com/spec/v1\n",
                 "git lfs pull");
  expect_refused("model.safetensors", replaced(halves, "\"F16\"", "\"I16\""), "quantised");
  folder.write("config.json",
               replaced(config, "\"intermediate_size\": 6", "\"intermediate_size\": 8"));
  expect_refused("model.safetensors", halves, "intermediate.dense.bias of size 8");
  folder.write("vocab.txt", tiny_file("vocab.txt") + "more\n");
  test::expect_refusal([&] { read_checkpoint(folder.path()); }, {"34 pieces", "allows for 33"});
  std::filesystem::resize_file(folder.path() / "vocab.txt", JsonValue::most_bytes + 1);
  test::expect_refusal([&] { read_checkpoint(folder.path()); }, {"vocab.txt", "over 64 MiB"});
}

TEST_F(CheckpointFiles, OtherArchitecturesAreRefusedByName) {
  expect_refused("config.json", replaced(config, "\"bert\"", "\"mpnet\""),
                 "model_type is \"mpnet\"");
  expect_refused("config.json", replaced(config, "\"gelu\"", "\"relu\""), "hidden_act is \"relu\"");
  expect_refused("config.json",
                 replaced(config, "{", R"({"position_embedding_type": "relative_key",)"),
                 "relative_key");
  expect_refused("config.json", replaced(config, "\"hidden_size\": 4", "\"hidden_size\": -4"),
                 "\"hidden_size\" should be a whole number");
  expect_refused("config.json", std::string(100, '['), "32 deep");
}

TEST_F(CheckpointFiles, XlmRobertaCountsPositionsFromTwo) {
  EXPECT_EQ(read_config(JsonValue(config, "")).max_tokens(), 16U);
  config = replaced(replaced(config, "\"bert\"", "\"xlm-roberta\""), ": 16", ": 514");
  config = replaced(config, "\"pad_token_id\": 0", "\"pad_token_id\": 1");
  EXPECT_EQ(read_config(JsonValue(config, "")).max_tokens(), 512U);
}

}  // namespace
}  // namespace clotscan::models::neural
