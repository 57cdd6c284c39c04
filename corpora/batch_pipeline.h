// Streams batches through several threads and keeps their order, in bounded memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace clotscan {

// The stages of a pipeline, over batches that the caller keeps in numbered slots.
struct SlotStages {
  std::function<bool(std::size_t slot)> read;
  std::function<void(std::size_t slot, std::size_t worker)> work;
  std::function<void(std::size_t slot)> write;
};

void run_slots(std::size_t threads, std::size_t slots, const SlotStages& stages);

// Passes copies of `blank`, which are reused, through three stages:
//   read(Batch&) -> bool   fills a batch, one call at a time; false at the end.
//   work(Batch&, worker)   runs on `threads` threads; `worker` is below `threads`.
//   write(Batch&)          one call at a time, in the order of reading; it may overlap read.
// The first exception stops the pipeline and is rethrown.
template <typename Batch>
void run_pipeline(std::size_t threads, const Batch& blank, auto read, auto work, auto write) {
  // Spare batches let a thread go on while an earlier batch is still being worked on.
  std::vector<Batch> batches(threads > 1 ? 3 * threads : 1, blank);
  run_slots(std::max<std::size_t>(threads, 1), batches.size(),
            {.read = [&](std::size_t slot) { return read(batches[slot]); },
             .work = [&](std::size_t slot, std::size_t worker) { work(batches[slot], worker); },
             .write = [&](std::size_t slot) { write(batches[slot]); }});
}

}  // namespace clotscan
