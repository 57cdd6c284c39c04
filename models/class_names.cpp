#include "models/class_names.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <map>

#include "corpora/error.h"
#include "corpora/label.h"
#include "models/evidence.h"

namespace clotscan::models {
namespace {

// Labels with one key name one class.
std::string class_key(std::string_view label) {
  if (const std::optional<Label> known = parse_label(label)) return std::string(name(*known));
  std::string key;
  icu::UnicodeString::fromUTF8(fold_white_space(label)).foldCase().toUTF8String(key);
  // A column of whole numbers with a gap in it is often saved as real numbers.
  if (key.ends_with(".0")) key.resize(key.size() - 2);
  return key;
}

}  // namespace

std::vector<std::string> seven_classes() {
  std::vector<std::string> classes;
  classes.reserve(all_labels.size());
  for (const Label label : all_labels) classes.emplace_back(name(label));
  return classes;
}

std::vector<std::string> choose_classes(std::span<const Report> reports) {
  constexpr std::string_view remedy = "name the column of labels with --label-column";
  std::map<std::string, std::string> spellings;
  for (const Report& report : reports) {
    const std::string label = fold_white_space(report.label);
    if (label.empty()) continue;
    spellings.try_emplace(class_key(label), label);
    if (label.size() > longest_class_name) {
      throw InputError("a label is over {} bytes long; {}", longest_class_name, remedy);
    }
    if (spellings.size() > most_classes) {
      throw InputError("the labels name over {} classes; {}", most_classes, remedy);
    }
  }
  if (spellings.empty()) throw InputError("no report has a label; {}", remedy);
  if (spellings.contains("unread")) {
    throw InputError("scores use the name 'unread' for reports with no class; rename that class");
  }

  std::vector<std::string> classes;
  classes.reserve(spellings.size());
  for (const auto& [key, spelling] : spellings) classes.push_back(spelling);
  if (std::ranges::all_of(classes, [](const auto& own) { return parse_label(own).has_value(); })) {
    return seven_classes();
  }
  if (classes.size() < 2) throw InputError("every label is the same; add some of another class");
  return classes;
}

std::optional<std::size_t> find_class(std::string_view label,
                                      std::span<const std::string> classes) {
  auto found = std::ranges::find(classes, label);
  if (found == classes.end()) found = std::ranges::find(classes, class_key(label), class_key);
  if (found == classes.end()) return std::nullopt;
  return found - classes.begin();
}

}  // namespace clotscan::models
