#pragma once

// What Kokkos tells a profiler, as a list that a property can check.

#include <Kokkos_Core.hpp>

#include <string>
#include <vector>

#include "support/property/case.hpp"

namespace assay::test {

struct ToolEvent {
  /// As in "begin_for", "end_fence", "allocate" and "free".
  std::string_view kind;
  std::string label = {};
  /// What a begin shares with its end, and a section with its start and stop.
  std::uint64_t handle = 0;
  /// Of a kernel or a fence: its backend, device and instance.
  std::uint32_t instance = 0;
  /// Of an allocation, or of a copy's destination.
  std::string space = {};
  const void* memory = nullptr;
  std::uint64_t bytes = 0;
  std::string source_label = {};
  const void* source = nullptr;

  [[nodiscard]] bool begins_a_kernel() const {
    return kind == "begin_for" || kind == "begin_reduce" || kind == "begin_scan";
  }
};

/// Takes the place of any profiler while it lives. Only one may live at a time, and only one thread
/// may call Kokkos meanwhile.
class EventRecorder {
 public:
  /// Kokkos fences around every kernel that a profiler watches, but not for its allocations.
  enum class Watch { allocations, everything };

  explicit EventRecorder(Watch watch);
  EventRecorder(const EventRecorder&) = delete;
  EventRecorder& operator=(const EventRecorder&) = delete;
  ~EventRecorder();

  /// All but the fences that Kokkos adds for the profiler's sake.
  [[nodiscard]] const std::vector<ToolEvent>& events() const { return events_; }
  [[nodiscard]] std::vector<ToolEvent> of_kind(std::string_view kind) const;
  /// Fails unless there is just one.
  [[nodiscard]] ToolEvent only(std::string_view kind) const;

  /// The allocations that are not yet freed. Fails if one was freed twice, or with another size.
  [[nodiscard]] std::vector<ToolEvent> live_allocations() const;
  /// Fails unless every begin has its end, in the reverse order.
  void expect_nested() const;

 private:
  Kokkos::Tools::Experimental::EventSet before_;
  std::vector<ToolEvent> events_;
};

/// Fails unless `work` frees all that it allocates. It is called twice, because a backend keeps the
/// scratch memory that it gets in the first call.
template <class Work>
void expect_no_leak(const Work& work) {
  work();
  const EventRecorder recorder(EventRecorder::Watch::allocations);
  work();
  Case::expect(!recorder.events().empty(), "a profiler was told of no allocation");
  for (const ToolEvent& leak : recorder.live_allocations())
    Case::fail("'" + leak.label + "' was never freed");
}

}  // namespace assay::test
