#include "tools/demo/rehearsal.h"

#include <map>

#include "corpora/demo/hospital/hospital.h"
#include "corpora/report_reader.h"
#include "tools/server/learning/course.h"
#include "tools/workspace/accounts.h"
#include "tools/workspace/decisions.h"
#include "tools/workspace/labels.h"
#include "tools/workspace/names.h"
#include "tools/workspace/queue.h"
#include "tools/workspace/stored_models.h"

namespace clotscan::demo {
namespace {

using workspace::Outcome;
using workspace::Role;
using workspace::UserId;

constexpr std::size_t labelling_rounds = 6;
constexpr std::size_t labels_a_round = 25;

UserId add_account(workspace::Workspace& site, Role role) {
  return add_user(site, {}, workspace::name(role), role).id;
}

Label mistaken_for(Label label) {
  if (label == Label::pe_and_dvt) return Label::pe_only;
  if (label == Label::pe_only) return Label::no_vte;
  return label == Label::distal_dvt || label == Label::other_dvt ? Label::proximal_dvt
                                                                 : Label::distal_dvt;
}

std::map<std::string, Label> read_true_classes(const std::string& path) {
  std::map<std::string, Label> classes;
  ReportReader reader({path}, {.columns = {.label = std::string(true_class_column)}});
  for (const Report& report : reader.read_all()) {
    classes.emplace(report.id, parse_label(report.label).value());
  }
  return classes;
}

}  // namespace

void rehearse_labelling(workspace::Workspace& site, const std::string& reports,
                        const workspace::DeriveProgress& on_progress) {
  const std::map<std::string, Label> true_classes = read_true_classes(reports);
  const UserId admin = add_account(site, Role::admin);
  const UserId annotator = add_account(site, Role::annotator);
  server::Lesson lesson;
  int flags_left = 3;
  const auto label_next = [&](UserId user, bool errs) {
    const workspace::StoredReport stored = next_report(site, user, lesson.ranked).value();
    const Label label = true_classes.at(stored.report.id);
    workspace::Entry entry{.report = stored.key, .label = errs ? mistaken_for(label) : label};
    if (flags_left > 0 && user == admin && label == Label::no_vte &&
        !stored.classification.review_reason.empty()) {
      --flags_left;
      entry.flag = true;
      entry.note = "Was the scan repeated?";
    }
    save(site, user, entry);
  };

  server::Course course(site, {});
  course.refresh_archive();
  workspace::Settings settings{.double_reading_share = 1};
  write_settings(site, {}, settings);
  extend_validation_sample(site);
  lesson = course.next_lesson(settings);
  for (std::size_t round = 0; round < labelling_rounds; ++round) {
    on_progress(round, labelling_rounds);
    for (std::size_t i = 0; i < labels_a_round; ++i) label_next(admin, false);
    if (round == 0) {
      settings = {};
      write_settings(site, {}, settings);
      for (std::size_t i = 0; i < labels_a_round; ++i) label_next(annotator, i % 12 == 3);
    }
    lesson = course.next_lesson(settings);
    add_curve_point(site, curve_point(lesson, settings));
  }
}

void rehearse_audit(workspace::Workspace& site) {
  const UserId coder = add_account(site, Role::coder);
  derive(site);
  const auto settle = [&](audit::Status status, workspace::Paging which, Outcome outcome) {
    for (const auto& one : list_cases(site, coder, {.status = status}, which).items) {
      const std::string note = outcome == Outcome::queried ? one.audit.query
                               : outcome == Outcome::dismissed
                                   ? "Diagnosed elsewhere before the transfer, so the code stands."
                                   : "";
      decide(site, coder,
             {.audit_case = one.id, .revision = one.revision, .outcome = outcome, .note = note});
    }
  };
  settle(audit::Status::missed, {.offset = 3, .limit = 3}, Outcome::queried);
  settle(audit::Status::missed, {.offset = 8, .limit = 6}, Outcome::confirmed);
  settle(audit::Status::unsupported, {.offset = 1, .limit = 2}, Outcome::dismissed);
}

}  // namespace clotscan::demo
