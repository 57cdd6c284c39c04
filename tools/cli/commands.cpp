// The list of commands. Each is defined in the file of its name.
#include "tools/cli/command.h"

namespace clotscan::cli {

std::unique_ptr<Command> classify_command();
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> train_command();
std::unique_ptr<Command> explain_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> distill_command();
std::unique_ptr<Command> embed_command();
std::unique_ptr<Command> similar_command();
std::unique_ptr<Command> simulate_command();
std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> surveil_command();
std::unique_ptr<Command> risk_command();
std::unique_ptr<Command> risk_train_command();
std::unique_ptr<Command> risk_blood_command();
std::unique_ptr<Command> risk_warning_command();
std::unique_ptr<Command> risk_improvement_command();
std::unique_ptr<Command> risk_score_command();
std::unique_ptr<Command> demo_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> user_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> backup_command();
std::unique_ptr<Command> generate_command();

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make : {
           classify_command,   evaluate_command,   train_command,        explain_command,
           compare_command,    distill_command,    embed_command,        similar_command,
           simulate_command,   audit_command,      surveil_command,      risk_command,
           risk_train_command, risk_blood_command, risk_warning_command, risk_improvement_command,
           risk_score_command, demo_command,       serve_command,        user_command,
           import_command,     export_command,     backup_command,       generate_command,
       }) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace clotscan::cli
