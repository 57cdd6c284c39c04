// clotscan serve: the labelling app, in a browser.
#include <fmt/format.h>

#include <cstdio>

#include "tools/cli/command.h"
#include "tools/cli/progress_bar.h"
#include "tools/cli/serving.h"
#include "tools/workspace/derive.h"

namespace clotscan::cli {
namespace {

// After an upgrade or an import that was cut short, more is left than pages would ever work off.
void catch_up(const std::string& path) {
  if (!workspace::is_workspace(path)) return;
  workspace::Workspace site(path);
  ProgressBar bar(/*results=*/"");
  derive_if_possible(site, [&](std::size_t done, std::size_t total) {
    bar.show("Bringing episodes and the audit up to date", done, total);
  });
}

class Serve final : public Command {
 public:
  Usage usage() override {
    server::Endpoint& endpoint = options_.endpoint;
    return {
        .name = "serve",
        .summary = "Open a workspace in the browser, to label, search and export",
        .options = {{"WORKSPACE", "", "The workspace file; it is made if it is missing",
                     Text{&options_.workspace}},
                    {"--port", "N", "The port to listen on (default: 8080); 0 picks a free one",
                     Number{.value = &port_, .highest = 65'535}},
                    {"--host", "ADDRESS", "The address to listen on (default: 127.0.0.1)",
                     Text{&endpoint.address}, "Other machines"},
                    {"--name", "NAME", "What browsers call this machine; may be repeated",
                     List{&options_.names}, "Other machines"},
                    {"--cert", "FILE", "The TLS certificate and its chain, as PEM",
                     Text{&endpoint.certificate}, "Other machines"},
                    {"--key", "FILE", "The certificate's private key, as PEM", Text{&endpoint.key},
                     "Other machines"}},
        .examples =
            "  clotscan serve site.clotscan\n"
            "  clotscan serve site.clotscan --host 0.0.0.0 --name vte.example.org --cert cert.pem "
            "--key key.pem"};
  }

  void run() override {
    options_.endpoint.port = static_cast<std::uint16_t>(port_);
    catch_up(options_.workspace);
    const Endings endings;
    serve(options_, endings, [&] {
      endings.release();
      fmt::print(stderr, "Stopping. Every label is saved, so a second Ctrl-C is safe.\n");
    });
  }

 private:
  server::ServerOptions options_;
  std::uint64_t port_ = options_.endpoint.port;
};

}  // namespace

void serve(const server::ServerOptions& options, const Endings& endings,
           const std::function<void()>& on_ending) {
  const server::Server server(options);
  fmt::print(stderr, "Serving {}. Ctrl-C stops. This link signs you in{} within an hour:\n",
             server.is_demo() ? "an invented hospital" : options.workspace,
             server.is_demo() ? "" : ", once,");
  fmt::print("{}\n", server.link());
  std::fflush(stdout);
  endings.wait();
  on_ending();
}

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace clotscan::cli
