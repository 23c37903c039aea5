#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace ecbench {

/// This thread's core cycles and retired instructions in user mode, by perf_event_open(2).
class HardwareCounters {
 public:
  struct Reading {
    std::uint64_t cycles = 0, instructions = 0;
  };

  HardwareCounters();
  ~HardwareCounters();
  HardwareCounters(const HardwareCounters&) = delete;
  HardwareCounters& operator=(const HardwareCounters&) = delete;

  /// "read", or the reason why they cannot be.
  const std::string& status() const { return status_; }
  std::optional<Reading> read();

 private:
  std::array<int, 2> descriptors_{-1, -1};
  std::string status_;
};

}  // namespace ecbench
