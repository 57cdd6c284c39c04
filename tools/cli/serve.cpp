// clotscan serve: the labelling app, in a browser.
#include <pthread.h>

#include <csignal>
#include <cstdio>

#include "tools/cli/command.h"
#include "tools/server/server.h"

namespace clotscan::cli {
namespace {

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
    // A file that may not grow is an error on the page, as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
    // Blocked before any thread starts, so that only sigwait sees them.
    sigset_t endings;
    sigemptyset(&endings);
    for (const int signal : {SIGINT, SIGTERM}) sigaddset(&endings, signal);
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);

    const server::Server server(options_);
    fmt::print(stderr, "Serving {}. Ctrl-C stops. This link signs you in, once, within an hour:\n",
               options_.workspace);
    fmt::print("{}\n", server.link());
    std::fflush(stdout);

    int received = 0;
    sigwait(&endings, &received);
    pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
    fmt::print(stderr, "Stopping. Every label is saved, so a second Ctrl-C is safe.\n");
  }

 private:
  server::ServerOptions options_;
  std::uint64_t port_ = options_.endpoint.port;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace clotscan::cli
