#include "corpora/batch_pipeline.h"

#include <condition_variable>
#include <mutex>
#include <optional>

#include "corpora/parallel.h"

namespace clotscan {
namespace {

// Every thread takes its turn at all three stages. None is set aside for reading or writing, so
// `threads` is the true number of cores in use, and a batch stays in the cache that read it.
class Pipeline {
 public:
  Pipeline(std::size_t slots, const SlotStages& stages) : stages_(stages), worked_(slots) {}

  void run(std::size_t worker) {
    try {
      while (const auto slot = read()) {
        stages_.work(*slot, worker);
        write_in_order(*slot);
      }
    } catch (...) {
      stop();
      throw;
    }
  }

 private:
  std::optional<std::size_t> read() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return stopped_ || (!reading_ && read_ - written_ < worked_.size()); });
    if (stopped_) return std::nullopt;
    const std::size_t slot = read_++ % worked_.size();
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
    worked_[finished] = true;
    while (worked_[written_ % worked_.size()]) {
      const std::size_t slot = written_ % worked_.size();
      worked_[slot] = false;
      lock.unlock();
      stages_.write(slot);
      lock.lock();
      ++written_;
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
  std::vector<bool> worked_;
  std::size_t read_ = 0;
  std::size_t written_ = 0;
  bool reading_ = false;
  bool stopped_ = false;
};

}  // namespace

void run_slots(std::size_t threads, std::size_t slots, const SlotStages& stages) {
  Pipeline pipeline(slots, stages);
  parallel_for(threads, threads, [&](std::size_t, std::size_t worker) { pipeline.run(worker); });
}

}  // namespace clotscan
