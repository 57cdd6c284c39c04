#include "models/trained/trained_classifier.h"

#include <algorithm>
#include <utility>

#include "models/model_file.h"
#include "models/neural/bert/scorer.h"
#include "models/neural/nets/scorer.h"
#include "models/trained/decision.h"
#include "models/trained/hybrid_scorer.h"
#include "models/trained/vector_scorer.h"

namespace clotscan::models {
namespace {

constexpr std::string_view file_kind = "report classifier";

class TrainedWorker final : public ReportClassifier::Worker {
 public:
  TrainedWorker(const nlp::Reader& reader, const Scorer& scorer, const ClassifierInfo& info)
      : reader_(reader), batch_(scorer.batch()), decider_(info.classes) {}

  void set_threads(std::size_t threads) override { batch_->set_threads(threads); }

  void classify(std::span<const Report> reports, std::vector<Prediction>& predictions) override {
    predictions.clear();
    for (const Report& report : reports) {
      nlp::Reading reading = reader_.read(report.text, scratch_);
      if (reading.verdict.label) batch_->add({report.text, scratch_.tokens(), reading});
      predictions.push_back(
          {.review_reason = name(reading.verdict.review), .reading = std::move(reading)});
    }
    const learners::Probabilities probabilities = batch_->finish();
    std::size_t row = 0;
    for (Prediction& prediction : predictions) {
      if (prediction.reading.verdict.label) decider_.decide(probabilities.row(row++), prediction);
    }
  }

 private:
  const nlp::Reader& reader_;
  nlp::Reader::Scratch scratch_;
  std::unique_ptr<Scorer::Batch> batch_;
  Decider decider_;
};

std::unique_ptr<const Scorer> load_scorer(ArchiveReader& in) {
  const std::string_view kind = in.string();
  if (kind == HybridScorer::kind) return std::make_unique<HybridScorer>(hybrid::Model::load(in));
  if (kind == VectorScorer::kind) return VectorScorer::load(in);
  if (kind == neural::bert_scorer_kind) return neural::load_bert_scorer(in);
  if (kind == neural::net_scorer_kind) return neural::load_net_scorer(in);
  throw InputError("{}: this release does not have the model's learner; use a newer Clotscan",
                   in.name());
}

}  // namespace

TrainedClassifier::TrainedClassifier(std::string method, std::vector<std::string> classes,
                                     SiteReader reader, std::unique_ptr<const Scorer> scorer)
    : method_(std::move(method)),
      reader_(std::move(reader)),
      scorer_(std::move(scorer)),
      info_{.model = method_,
            .lexicon_version = reader_.reader().lexicon_version(),
            .classes = std::move(classes),
            .gives_probability = true,
            .splits_batches = scorer_->splits_batches()} {
  if (scorer_->stores_training_rows()) {
    info_.notes.emplace_back(
        "this model stores the vectors of training reports; guard it as you guard the reports");
  }
}

TrainedClassifier TrainedClassifier::load(const std::string& path,
                                          std::span<const std::string> more_lexicons) {
  return read(ModelFile(path, file_kind), more_lexicons);
}

TrainedClassifier TrainedClassifier::from_bytes(std::string bytes, std::string name,
                                                std::span<const std::string> more_lexicons) {
  return read(ModelFile::from_bytes(std::move(bytes), std::move(name), file_kind), more_lexicons);
}

TrainedClassifier TrainedClassifier::read(const ModelFile& file,
                                          std::span<const std::string> more_lexicons) {
  ArchiveReader in = file.content();
  std::string method(in.string());
  const bool stores_training_rows = in.flag();
  std::vector<std::string> classes = in.strings();
  const std::string_view trained_with = in.string();
  std::vector<std::string> lexicons = in.strings();
  std::unique_ptr<const Scorer> scorer = load_scorer(in);
  in.require_end();
  in.require(scorer->class_count() == classes.size() &&
                 scorer->stores_training_rows() == stores_training_rows &&
                 std::ranges::count(classes, "") == 0,
             "its description does not fit its weights");

  lexicons.insert(lexicons.end(), more_lexicons.begin(), more_lexicons.end());
  TrainedClassifier model(std::move(method), std::move(classes), SiteReader(std::move(lexicons)),
                          std::move(scorer));
  model.info_.model += ' ' + file.fingerprint();
  if (trained_with != model.info_.lexicon_version) {
    model.info_.notes.push_back(fmt::format(
        "{} was trained with lexicon {}, so some answers may differ from those that it gave then",
        in.name(), trained_with));
  }
  return model;
}

std::string TrainedClassifier::save() const {
  ArchiveWriter out;
  out.string(method_);
  out.flag(scorer_->stores_training_rows());
  out.strings(info_.classes);
  out.string(info_.lexicon_version);
  out.strings(reader_.lexicons());
  scorer_->save(out);
  return seal_model(file_kind, out);
}

std::unique_ptr<ReportClassifier::Worker> TrainedClassifier::worker() const {
  return std::make_unique<TrainedWorker>(reader_.reader(), *scorer_, info_);
}

}  // namespace clotscan::models
