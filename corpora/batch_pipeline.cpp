#include "corpora/batch_pipeline.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <tuple>

#include "corpora/parallel.h"

namespace clotscan {
namespace {

// Every thread takes its turn at all three stages. None is set aside for reading or writing, so
// `threads` is the true number of cores in use, and a batch stays in the cache that read it.
class Pipeline {
 public:
  Pipeline(std::size_t slots, const SlotStages& stages) : stages_(stages), slots_(slots) {}

  void run(std::size_t worker) {
    try {
      while (const auto slot = read(worker)) {
        stages_.work(*slot, worker);
        write_in_order(*slot);
      }
    } catch (...) {
      stop();
      throw;
    }
  }

 private:
  struct Slot {
    bool in_use = false;
    bool worked = false;
    std::optional<std::size_t> worker;  // The last to read into it.
  };

  // The worker's own if it has one, since memory that another core has written is slow to reuse.
  std::size_t take_slot(std::size_t worker) {
    const auto best = std::ranges::min_element(slots_, {}, [&](const Slot& slot) {
      return std::tuple(slot.in_use, slot.worker != worker, slot.worker.has_value());
    });
    *best = {.in_use = true, .worker = worker};
    return unwritten_.emplace_back(best - slots_.begin());
  }

  std::optional<std::size_t> read(std::size_t worker) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return stopped_ || (!reading_ && unwritten_.size() < slots_.size()); });
    if (stopped_) return std::nullopt;
    const std::size_t slot = take_slot(worker);
    reading_ = true;
    lock.unlock();
    const bool filled = stages_.read(slot);
    lock.lock();
    reading_ = false;
    stopped_ = stopped_ || !filled;
    changed_.notify_all();
    return filled ? std::optional(slot) : std::nullopt;
  }

  // Whoever finds the oldest batch ready writes it. Its flag is down meanwhile, which keeps the
  // other threads out.
  void write_in_order(std::size_t finished) {
    std::unique_lock lock(mutex_);
    slots_[finished].worked = true;
    while (!unwritten_.empty() && slots_[unwritten_.front()].worked) {
      const std::size_t slot = unwritten_.front();
      slots_[slot].worked = false;
      lock.unlock();
      stages_.write(slot);
      lock.lock();
      slots_[slot].in_use = false;
      unwritten_.pop_front();
      changed_.notify_all();
    }
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

  const SlotStages& stages_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Slot> slots_;
  std::deque<std::size_t> unwritten_;  // The slots in use, in the order of reading.
  bool reading_ = false;
  bool stopped_ = false;
};

}  // namespace

void run_slots(std::size_t threads, std::size_t slots, const SlotStages& stages) {
  Pipeline pipeline(slots, stages);
  parallel_for(threads, threads, [&](std::size_t, std::size_t worker) { pipeline.run(worker); });
}

}  // namespace clotscan
