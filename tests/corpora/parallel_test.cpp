#include "corpora/parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>

#include "corpora/batch_pipeline.h"

namespace clotscan {
namespace {

TEST(ParallelFor, CallsEachIndexOnce) {
  std::vector<int> calls(1000);
  parallel_for(calls.size(), 4, [&](std::size_t index, std::size_t worker) {
    EXPECT_LT(worker, 4U);
    ++calls[index];
  });
  EXPECT_EQ(calls, std::vector(1000, 1));
}

TEST(ParallelFor, RethrowsWhatAnotherThreadThrows) {
  std::latch both(2);
  const auto body = [&](std::size_t, std::size_t worker) {
    both.arrive_and_wait();
    if (worker == 1) throw std::range_error("");
  };
  EXPECT_THROW(parallel_for(2, 2, body), std::range_error);
}

TEST(Pipeline, WritesInOrderWithFewBatchesInFlight) {
  constexpr int count = 2000;
  for (const int threads : {1, 2, 5}) {
    int read = 0;
    std::atomic<int> written = 0;
    run_pipeline(
        threads, 0,
        [&](int& batch) {
          EXPECT_LE(read - written, 3 * threads);
          return (batch = read++) < count;
        },
        [](int& batch, std::size_t) {
          if (batch % 7 == 0) std::this_thread::yield();
          batch *= 2;
        },
        [&](int batch) { EXPECT_EQ(batch, 2 * written++); });
    EXPECT_EQ(written, count);
    EXPECT_EQ(read, count + 1);
  }
}

TEST(Pipeline, AFailureInAnyStageStopsEndlessInput) {
  for (int failing = 0; failing < 3; ++failing) {
    int read = 0;
    const auto stage = [&](int number, int batch) {
      if (number == failing && batch == 50) throw std::range_error("");
      return true;
    };
    EXPECT_THROW(
        run_pipeline(
            4, 0, [&](int& batch) { return stage(0, batch = read++); },
            [&](int batch, std::size_t) { stage(1, batch); }, [&](int batch) { stage(2, batch); }),
        std::range_error);
  }
}

}  // namespace
}  // namespace clotscan
