#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "corpora/clinical/measurement_reader.h"
#include "corpora/report_reader.h"
#include "models/model_file.h"
#include "models/neural/checkpoint/checkpoint.h"
#include "models/neural/checkpoint/parts.h"
#include "models/risk/calculator/calculator.h"
#include "models/trained/trained_classifier.h"
#include "nlp/lexicon/lexicon_file.h"
#include "nlp/reader.h"
#include "tests/support/files.h"

namespace clotscan::fuzz {
namespace {

namespace neural = models::neural;

constexpr std::string_view sample_text =
    "FINDINGS: No PE. Thrombus in the left femoral vein? There is no fracture.\nCafé 혈전 없음.";

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

std::string file_of(std::string_view name, std::string_view bytes) {
  static const test::TempFolder folder;
  return folder.write(name, bytes);
}

std::filesystem::path tiny_checkpoint(std::string_view file) {
  return test::source_path("tests/models/neural/checkpoint/data") / file;
}

void read_with(const nlp::Reader& reader, std::string_view text) {
  static nlp::Reader::Scratch scratch;
  const nlp::Reading reading = reader.read(text, scratch);
  const auto is_inside = [&](nlp::Span span) {
    return span.begin <= span.end && span.end <= text.size();
  };
  require(is_inside(reading.verdict.evidence), "the evidence lies in the text");
  require(reading.verdict.label || reading.verdict.review != nlp::Review::none,
          "a report without a class is flagged");
  for (const nlp::Finding& finding : reading.findings) {
    require(is_inside(finding.span) && is_inside(finding.sentence), "a finding lies in the text");
  }
  (void)reader.find_examined(text, scratch);
}

void report_text(std::string_view text) {
  static const nlp::Reader reader;
  static const nlp::Reader thorough({.skip_quiet_reports = false});
  static nlp::Reader::Scratch scratch;
  read_with(reader, text);
  require(reader.read(text, scratch) == thorough.read(text, scratch), "skipping changes nothing");
}

// Slow, as the built-in phrases are compiled too. The lexicon's own text is the report most likely
// to hold its phrases.
void lexicon(std::string_view text) {
  read_with(nlp::Reader({.stored_lexicons = {std::string(text)}}), text);
}

void read_reports(const std::string& path) { ReportReader({path}).read_all(); }

void read_reports_and_values(const std::string& path) {
  try {
    MeasurementReader(path).read_all(1, [](std::span<const Measurement>, const Progress&) {});
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // It may still be a file of reports.
  }
  read_reports(path);
}

// Whatever its checksum says, or no change would get past it.
std::string resealed(std::string_view file, std::string_view kind) {
  ArchiveWriter content;
  const std::size_t start = std::min(models::seal_model(kind, content).size(), file.size());
  for (const char byte : file.substr(start)) content.number<char>(byte);
  return models::seal_model(kind, content);
}

void classifier(std::string_view file) {
  const auto model = models::TrainedClassifier::from_bytes(resealed(file, "report classifier"), "");
  const std::array reports{Report{.text = std::string(sample_text)}, Report{}};
  std::vector<models::Prediction> predictions;
  model.worker()->classify(reports, predictions);
  require(predictions.size() == reports.size(), "each report gets a prediction");
}

void risk_model(std::string_view file) {
  const auto model = risk::RiskModel::from_bytes(resealed(file, "risk model"), "");
  for (const risk::Calculator& calculator : risk::Calculator::of(model, "")) {
    std::map<std::string, std::string> typed;
    for (const risk::Field& field : calculator.fields()) {
      typed[field.feature.name] = risk::value_text(field.feature, field.high);
    }
    (void)calculator.answer(typed);
  }
}

void read_weights(std::string_view name, std::string_view bytes) {
  static const neural::BertConfig config =
      neural::read_config(neural::JsonValue::read(tiny_checkpoint("config.json")));
  neural::read_weights(file_of(name, bytes), config);
}

void encode(const nlp::SubwordEncoder& encoder, std::string_view text) {
  std::vector<nlp::TokenId> ids{encoder.opening(), encoder.closing()};
  encoder.encode(text, ids);
  for (const nlp::TokenId id : ids) {
    require(id >= 0 && std::cmp_less(id, encoder.size()), "every ID is in the vocabulary");
  }
}

void read_vocabulary(std::string_view name, std::string_view bytes) {
  encode(*neural::read_encoder(file_of(name, bytes)), sample_text);
}

void subwords(std::string_view text) {
  static const std::array encoders{
      neural::read_encoder(tiny_checkpoint("vocab.txt")),
      neural::read_encoder(tiny_checkpoint("sentencepiece.bpe.model"))};
  for (const auto& encoder : encoders) encode(*encoder, text);
}

using Bytes = std::string_view;
constexpr auto all = std::to_array<Target>({
    {"reader", report_text},
    {"phrases", [](Bytes text) { nlp::parse_lexicon("", text); }},
    {"lexicon", lexicon},
    {"csv", [](Bytes bytes) { read_reports_and_values(file_of("a.csv", bytes)); }},
    {"hl7", [](Bytes bytes) { read_reports_and_values(file_of("a.hl7", bytes)); }},
    {"fhir", [](Bytes bytes) { read_reports_and_values(file_of("a.json", bytes)); }},
    {"classifier", classifier},
    {"risk", risk_model},
    {"safetensors", [](Bytes bytes) { read_weights("model.safetensors", bytes); }},
    {"pytorch", [](Bytes bytes) { read_weights("pytorch_model.bin", bytes); }},
    {"tokenizer", [](Bytes bytes) { read_vocabulary("tokenizer.json", bytes); }},
    {"sentencepiece", [](Bytes bytes) { read_vocabulary("sentencepiece.bpe.model", bytes); }},
    {"subwords", subwords},
});

}  // namespace

void Target::run(std::string_view bytes) const {
  try {
    read(bytes);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

std::span<const Target> targets() { return all; }

}  // namespace clotscan::fuzz
