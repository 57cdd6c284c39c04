// What `serve` and `demo` share: a server that runs until it is told to stop. See serve.cpp.
#pragma once

#include <functional>

#include "tools/cli/endings.h"
#include "tools/server/server.h"

namespace clotscan::cli {

// Prints the link, calls `on_ending` when an ending comes, and then waits for requests in progress.
void serve(const server::ServerOptions& options, const Endings& endings,
           const std::function<void()>& on_ending);

}  // namespace clotscan::cli
