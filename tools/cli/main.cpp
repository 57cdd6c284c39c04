// Parses the command line, runs one command, and turns its failure into a message and an exit code.
#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>
#include <concepts>
#include <csignal>
#include <new>

#include "corpora/error.h"
#include "tools/cli/command.h"

namespace clotscan::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

CLI::Option* add(CLI::App& app, const std::string& names, const Flag& flag) {
  return app.add_flag(names, *flag.value);
}

CLI::Option* add(CLI::App& app, const std::string& names, const Text& text) {
  CLI::Option* option = app.add_option(names, *text.value);
  if (!text.choices.empty()) option->check(CLI::IsMember(text.choices).description(""));
  return option;
}

// For Number and Decimal. The parser's own conversion would read 010 as eight.
template <typename Range>
CLI::Option* add(CLI::App& app, const std::string& names, const Range& number) {
  return app.add_option_function<std::string>(names, [=](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, *number.value);
    const bool in_range = *number.value >= number.lowest && *number.value <= number.highest;
    if (error != std::errc() || stop != end || !in_range) {
      throw CLI::ValidationError(
          names, fmt::format("{} is not a {} from {} to {}", text,
                             std::same_as<Range, Number> ? "whole number" : "number", number.lowest,
                             number.highest));
    }
  });
}

CLI::Option* add(CLI::App& app, const std::string& names, const List& list) {
  CLI::Option* option = app.add_option(names, *list.values)->delimiter(list.separator);
  // A named option takes one word, so that it cannot swallow the inputs after it.
  return option->allow_extra_args(option->get_positional());
}

void add_command(CLI::App& program, Command& command) {
  const Usage usage = command.usage();
  CLI::App* parent = &program;
  std::string_view name = usage.name;
  for (std::size_t end = 0; (end = name.find(' ')) != name.npos; name.remove_prefix(end + 1)) {
    parent = parent->get_subcommand(std::string(name.substr(0, end)));
  }
  CLI::App& app = *parent->add_subcommand(std::string(name), std::string(usage.summary));
  app.group("Commands")->footer(fmt::format("Examples:\n{}", usage.examples));
  app.get_help_ptr()->group("Options");
  // A group hears out a word that is none of its commands, so as to say which they are.
  app.allow_extras(usage.options.empty());
  app.callback([&command, &app, parent] {
    for (const CLI::App* group = parent; group->get_parent() != nullptr;
         group = group->get_parent()) {
      if (group->remaining_size() > 0) throw CLI::ExtrasError(group->remaining());
    }
    if (app.get_subcommands().empty()) command.run();
  });
  for (const Option& described : usage.options) {
    const std::string names(described.names);
    CLI::Option* option =
        std::visit([&](const auto& target) { return add(app, names, target); }, described.target);
    option->description(std::string(described.help))->required(option->get_positional());
    option->group(std::string(described.group));
    option->option_text(described.placeholder.empty() ? " " : std::string(described.placeholder));
  }
}

int run(int argc, char** argv) {
  CLI::App program("Clotscan finds venous thromboembolism in radiology reports.", "clotscan");
  program.set_help_flag("-h,--help", "Show this help")->group("Options");
  program.set_version_flag("--version", "clotscan " CLOTSCAN_VERSION, "Show the version")
      ->group("Options");
  program.footer("Run 'clotscan COMMAND --help' for a command's options.");
  program.require_subcommand(0, 1);
  program.failure_message([](const CLI::App*, const CLI::Error& error) {
    return fmt::format("clotscan: {}; see --help\n", error.what());
  });
  program.get_formatter()->column_width(36);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("POSITIONALS", "Arguments");
  program.get_formatter()->enable_footer_formatting(false);
  const auto commands = all_commands();
  for (const auto& command : commands) add_command(program, *command);

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : exit_wrong_call;
  }
  if (!program.get_subcommands().empty()) return 0;
  fmt::print(stderr, "{}", program.help());
  return exit_wrong_call;
}

int fail(const char* message, int exit_code) {
  std::fprintf(stderr, "clotscan: %s\n", message);
  return exit_code;
}

}  // namespace
}  // namespace clotscan::cli

int main(int argc, char** argv) {
  using namespace clotscan::cli;
  // `clotscan ... | head` ends quietly, even under a parent that ignores the signal.
  std::signal(SIGPIPE, SIG_DFL);
  try {
    return run(argc, argv);
  } catch (const clotscan::UsageError& error) {
    return fail(error.what(), exit_wrong_call);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; try a smaller input, or fewer --threads", exit_failure);
  } catch (const std::exception& error) {
    return fail(error.what(), exit_failure);
  }
}
