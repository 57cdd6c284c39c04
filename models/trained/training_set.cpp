#include "models/trained/training_set.h"

#include <algorithm>

#include "corpora/error.h"
#include "corpora/parallel.h"
#include "corpora/splits.h"
#include "models/class_names.h"
#include "models/evidence.h"

namespace clotscan::models {

TrainingSet::TrainingSet(std::span<const Report> all, const nlp::Reader& reader,
                         std::size_t threads)
    : reports(all),
      classes(choose_classes(all)),
      labels(all.size(), no_label),
      groups(link_reports(all)),
      read_as(all.size()) {
  std::vector<nlp::Reader::Scratch> scratch(threads);
  parallel_for(all.size(), threads, [&](std::size_t i, std::size_t worker) {
    read_as[i] = reader.read(all[i].text, scratch[worker]).verdict.label;
    const std::string label = fold_white_space(all[i].label);
    if (!label.empty()) labels[i] = find_class(label, classes).value();
  });
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (teaches(i)) return;
  }
  throw InputError(
      "no labelled report can be read; 'clotscan classify' gives each one's reason, and "
      "--text-column names another column");
}

std::vector<std::size_t> TrainingSet::class_sizes() const {
  std::vector<std::size_t> sizes(classes.size());
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (teaches(i)) ++sizes[labels[i]];
  }
  return sizes;
}

void TrainingSet::require_two_classes() const {
  if (std::ranges::count_if(class_sizes(), [](std::size_t size) { return size > 0; }) < 2) {
    throw InputError("every label is the same; add some of another class");
  }
}

void drop_negatives(std::vector<Report>& reports) {
  if (choose_classes(reports) != seven_classes()) {
    throw InputError("--six-classes needs labels of the seven classes; leave it out");
  }
  std::erase_if(reports, [](const Report& report) {
    return parse_label(fold_white_space(report.label)) == Label::no_vte;
  });
}

}  // namespace clotscan::models
