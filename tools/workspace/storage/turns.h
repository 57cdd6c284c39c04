// How the writers of one workspace take turns, across threads and processes.
#pragma once

#include <cstdint>
#include <string>

namespace clotscan::workspace {

// SQLite's lock has no queue, so an import that takes it again and again would starve a label.
// These are advisory locks on the write-ahead log, which SQLite itself never locks and which lasts
// as long as any connection. They end with their process, however it ends.
class Turns {
 public:
  enum class Kind : std::uint8_t {
    short_write,  // Any number at once. Long jobs give way to them.
    long_job,     // An import or an application: one at a time, or ConflictError.
  };

  class Claim {
   public:
    Claim(Turns& turns, Kind kind);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

   private:
    Turns& turns_;
    Kind kind_;
  };

  explicit Turns(const std::string& log_path);
  Turns(const Turns&) = delete;
  Turns& operator=(const Turns&) = delete;
  ~Turns();

  // Returns when no short write waits, or after a while.
  void give_way() const;

 private:
  int descriptor_;
};

}  // namespace clotscan::workspace
