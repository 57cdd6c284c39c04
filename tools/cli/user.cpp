// clotscan user: a workspace's accounts and tokens, for whoever can open its file.
#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "corpora/table/table_writer.h"
#include "tools/cli/command.h"
#include "tools/server/credentials.h"
#include "tools/workspace/names.h"

namespace clotscan::cli {
namespace {

using workspace::Role;
using workspace::TokenKind;
using workspace::Workspace;

std::string ask_unseen(const char* prompt) {
  const char* const typed = getpass(prompt);
  return typed == nullptr ? "" : typed;
}

// Never from an argument, which other users of the machine can see.
std::string read_password() {
  std::string password;
  if (isatty(STDIN_FILENO) == 0) {
    std::getline(std::cin, password);
    if (password.ends_with('\r')) password.pop_back();
    return password;
  }
  password = ask_unseen("New password: ");
  if (ask_unseen("Again: ") != password) throw Error("the passwords differ; nothing was changed");
  return password;
}

void list_accounts(Workspace& workspace) {
  TableWriter table("-", TableFormat::csv,
                    {{"name"},
                     {"role"},
                     {"disabled", ColumnType::boolean},
                     {"has_password", ColumnType::boolean},
                     {"tokens", ColumnType::integer}});
  RowBatch rows = table.batch();
  for (const workspace::User& user : list_users(workspace)) {
    rows.text(user.name).text(name(user.role)).boolean(user.disabled);
    rows.boolean(!user.password_hash.empty());
    rows.integer(std::ssize(list_tokens(workspace, TokenKind::script, user.id)));
  }
  table.append(rows);
  table.finish();
}

class UserCommand final : public Command {
 public:
  Usage usage() override {
    return {
        .name = "user",
        .summary = "Manage a workspace's accounts, passwords and tokens",
        .options = {{"WORKSPACE", "", "The workspace file", Text{&path_}},
                    {"ACTION", "", "list, add, password, role, disable, enable, token or revoke",
                     Text{.value = &action_,
                          .choices = {"list", "add", "password", "role", "disable", "enable",
                                      "token", "revoke"}}},
                    {"--name", "NAME", "Whose account; every action but list needs it",
                     Text{&name_}},
                    {"--role", "ROLE", "add, role: annotator (default for add), coder or admin",
                     Text{.value = &role_, .choices = {"annotator", "coder", "admin"}}},
                    {"--days", "N", "token: how long it lasts (default: 90)",
                     Number{.value = &days_, .lowest = 1, .highest = server::most_token_days}}},
        .examples =
            "  clotscan user site.clotscan add --name ana --role coder\n"
            "  clotscan user site.clotscan password --name admin\n"
            "  clotscan user site.clotscan token --name ana > token.txt"};
  }

  void run() override {
    check_call();
    Workspace workspace(path_);
    if (action_ == "list") return list_accounts(workspace);
    if (action_ == "add") {
      add_user(workspace, {}, name_, role().value_or(Role::annotator),
               server::hash_password(read_password()));
      return;
    }
    const auto user = find_user(workspace, name_);
    if (!user) throw Error("{} has no user {}; see clotscan user {} list", path_, name_, path_);
    if (action_ == "token") {
      const auto issued = server::issue_token(
          workspace, {}, {.kind = TokenKind::script, .user = user->id, .name = "command line"},
          std::chrono::days(days_));
      fmt::print("{}\n", issued.secret);
    } else if (action_ == "revoke") {
      for (const TokenKind kind : {TokenKind::script, TokenKind::session}) {
        for (const auto& token : list_tokens(workspace, kind, user->id)) {
          remove_token(workspace, {}, token.id);
        }
      }
    } else {
      change_user(workspace, {}, user->id, change());
    }
  }

 private:
  void check_call() const {
    if (name_.empty() && action_ != "list") throw UsageError("name the account with --name");
    if (role_.empty() && action_ == "role") throw UsageError("name the new role with --role");
    if (!role_.empty() && action_ != "role" && action_ != "add") {
      throw UsageError("--role is for add and role; a token has its user's role");
    }
  }

  [[nodiscard]] std::optional<Role> role() const { return workspace::from_name<Role>(role_); }

  [[nodiscard]] workspace::UserChange change() const {
    if (action_ == "password") return {.password_hash = server::hash_password(read_password())};
    if (action_ == "role") return {.role = role()};
    return {.disabled = action_ == "disable"};
  }

  std::string path_;
  std::string action_;
  std::string name_;
  std::string role_;
  std::uint64_t days_ = server::default_token_days;
};

}  // namespace

std::unique_ptr<Command> user_command() { return std::make_unique<UserCommand>(); }

}  // namespace clotscan::cli
