// Runs independent pieces of work on several threads.
#pragma once

#include <cstddef>
#include <functional>

namespace clotscan {

// The cores that this process may use: the default of --threads.
std::size_t available_threads();

// Calls `body(index, worker)` once for each index below `count`, on up to `threads` threads with
// the caller's among them. `worker` is below `threads` and names the thread, for scratch memory.
// The first exception stops new calls and is rethrown.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index, std::size_t worker)>& body);

}  // namespace clotscan
