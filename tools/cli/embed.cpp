// clotscan embed: vectors of reports or of words, for other tools and for `train`.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "corpora/clinical/identifier.h"
#include "corpora/error.h"
#include "corpora/table/table_writer.h"
#include "embeddings/files/matrix_formats.h"
#include "embeddings/files/spellings.h"
#include "embeddings/files/word2vec_format.h"
#include "tools/cli/options.h"
#include "tools/cli/run_record.h"
#include "tools/cli/vectorization.h"
#include "tools/cli/vectors_file.h"

namespace clotscan::cli {
namespace {

using embeddings::VectorKind;

enum class Format : std::uint8_t { table, npy, svmlight, word2vec_text, word2vec_binary };

struct NamedFormat {
  std::string_view name;
  std::string_view extension;
  Format format;
};

constexpr auto formats = std::to_array<NamedFormat>({
    {"npy", ".npy", Format::npy},
    {"svmlight", ".svm", Format::svmlight},
    {"svmlight", ".svmlight", Format::svmlight},
    {"svmlight", ".libsvm", Format::svmlight},
    {"word2vec", ".vec", Format::word2vec_text},
    {"word2vec", ".txt", Format::word2vec_text},
    {"word2vec-binary", ".bin", Format::word2vec_binary},
});

Format choose_format(std::string_view flag, const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension();
  for (const NamedFormat& named : formats) {
    if (flag.empty() ? extension == named.extension : flag == named.name) return named.format;
  }
  if (flag.empty() && extension == ".npz")
    throw UsageError("cannot write .npz files; end the name in .npy, or in .svm for sparse rows");
  output_format(flag, path);  // It refuses the names that promise what no table is.
  return Format::table;
}

class Embed final : public Command {
 public:
  Usage usage() override {
    return {
        .name = "embed",
        .summary = "Turn reports or their words into vectors",
        .options = settings_.options_around(
            {{"-o,--output", "FILE", "Write here instead of to standard output", Text{&output_}},
             {"--format", "FORMAT",
              "Reports as csv, tsv, jsonl, parquet, npy or svmlight; words as word2vec or "
              "word2vec-binary (default: by the extension, else csv)",
              Text{.value = &format_,
                   .choices = {"csv", "tsv", "jsonl", "parquet", "npy", "svmlight", "word2vec",
                               "word2vec-binary"}}},
             {"--save", "FILE", "Save the fitted vectors, for --vectors-file", Text{&saved_}},
             {"--terms", "FILE", "List the vocabulary: the columns of tf and tfidf",
              Text{&terms_}}}),
        .examples =
            "  clotscan embed reports.csv --vectors tfidf -o rows.svm --terms terms.txt\n"
            "  clotscan embed reports.csv --vectors doc2vec -o rows.npy\n"
            "  clotscan embed archive.csv --vectors word2vec -o words.vec --save site.vectors"};
  }

  void run() override {
    if (output_.empty() && (!format_.empty() || (saved_.empty() && terms_.empty()))) output_ = "-";
    const Format format = choose_format(format_, output_);
    settings_.check_paths({output_, saved_, terms_});
    // Opened now, so that a path that cannot be written fails before the training.
    std::optional<OutputFile> output;
    std::optional<OutputFile> saved;
    std::optional<OutputFile> terms;
    if (!output_.empty()) output.emplace(output_);
    if (!saved_.empty()) saved.emplace(saved_);
    if (!terms_.empty()) terms.emplace(terms_);

    Vectorization job(settings_);
    if (format >= Format::word2vec_text && job.kind() != VectorKind::word2vec &&
        job.kind() != VectorKind::glove) {
      throw UsageError(
          "{} has no vectors of words to write in word2vec's format; write .npy, .svm "
          "or .parquet, or choose --vectors word2vec or glove",
          name(job.kind()));
    }
    const embeddings::Vectorizer& vectors = job.fit(settings_.vectors.min_patients);
    if (settings_.vectors.file.empty() && std::ranges::any_of(job.reports(), [](const Report& one) {
          return id_key(one.patient_id).empty();
        })) {
      print_notes(
          {"a report without a patient ID counts as a patient of its own, so a name that "
           "several reports repeat can enter the vocabulary; see --patient-column"});
    }

    if (terms)
      terms->write(fmt::format("{}\n", fmt::join(spell_terms(vectors, job.texts()), "\n")));
    if (saved) saved->write(seal_vectors(vectors));
    if (output) write(format, job, vectors, *output);
    if (terms) terms->commit();
    if (saved) saved->commit();
  }

 private:
  void write(Format format, const Vectorization& job, const embeddings::Vectorizer& vectors,
             OutputFile& file) const {
    if (format == Format::table) {
      // A table opens its file itself; `file` is dropped, and leaves nothing.
      embeddings::write_table(
          output_, output_format(format_, output_), job.rows(), job.reports(),
          vectors.is_sparse() ? spell_terms(vectors, job.texts()) : std::vector<std::string>());
      return;
    }
    if (format == Format::npy) {
      embeddings::write_npy(file, job.rows());
    } else if (format == Format::svmlight) {
      const auto classes = embeddings::write_svmlight(file, job.rows(), job.reports());
      if (!classes.empty())
        print_notes({fmt::format("classes, from 0: {}", fmt::join(classes, ", "))});
    } else {
      const auto write_words = format == Format::word2vec_text ? embeddings::write_word2vec_text
                                                               : embeddings::write_word2vec_binary;
      write_words(file, dynamic_cast<const embeddings::WordVectors&>(vectors).table(),
                  spell_terms(vectors, job.texts()));
    }
    file.commit();
  }

  VectorizationSettings settings_;
  std::string output_;
  std::string format_;
  std::string saved_;
  std::string terms_;
};

}  // namespace

std::unique_ptr<Command> embed_command() { return std::make_unique<Embed>(); }

}  // namespace clotscan::cli
