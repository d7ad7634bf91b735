#include "kokkos/support/events.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "kokkos/support/values.hpp"

namespace assay::test {
namespace {

namespace tools = Kokkos::Tools::Experimental;
using Kokkos::Tools::SpaceHandle;

/// A callback is a plain function, which can carry no state.
std::vector<ToolEvent>* recorded_events = nullptr;

void record(ToolEvent event) { recorded_events->push_back(std::move(event)); }

constexpr std::uint64_t unrecorded_fence = 1;

void record_begin(std::string_view kind, const char* label, std::uint32_t instance,
                  std::uint64_t* handle) {
  *handle = 1000 + recorded_events->size();
  record({kind, label, *handle, instance});
}

void watch_allocations() {
  tools::set_allocate_data_callback(
      [](SpaceHandle space, const char* label, const void* memory, std::uint64_t bytes) {
        record({"allocate", label, 0, 0, space.name, memory, bytes});
      });
  tools::set_deallocate_data_callback(
      [](SpaceHandle space, const char* label, const void* memory, std::uint64_t bytes) {
        record({"free", label, 0, 0, space.name, memory, bytes});
      });
}

void watch_kernels_and_fences() {
  using Handle = std::uint64_t;
  using Instance = std::uint32_t;
  tools::set_begin_parallel_for_callback([](const char* label, Instance instance, Handle* handle) {
    record_begin("begin_for", label, instance, handle);
  });
  tools::set_begin_parallel_reduce_callback(
      [](const char* label, Instance instance, Handle* handle) {
        record_begin("begin_reduce", label, instance, handle);
      });
  tools::set_begin_parallel_scan_callback([](const char* label, Instance instance, Handle* handle) {
    record_begin("begin_scan", label, instance, handle);
  });
  tools::set_end_parallel_for_callback([](Handle handle) { record({"end_for", "", handle}); });
  tools::set_end_parallel_reduce_callback(
      [](Handle handle) { record({"end_reduce", "", handle}); });
  tools::set_end_parallel_scan_callback([](Handle handle) { record({"end_scan", "", handle}); });

  tools::set_begin_fence_callback([](const char* label, Instance instance, Handle* handle) {
    *handle = unrecorded_fence;
    if (std::string_view(label).find("Profile Tool Fence") == std::string_view::npos)
      record_begin("begin_fence", label, instance, handle);
  });
  tools::set_end_fence_callback([](Handle handle) {
    if (handle != unrecorded_fence) record({"end_fence", "", handle});
  });
}

void watch_copies() {
  tools::set_begin_deep_copy_callback([](SpaceHandle space, const char* label, const void* memory,
                                         SpaceHandle /*source_space*/, const char* source_label,
                                         const void* source, std::uint64_t bytes) {
    record({"begin_copy", label, 0, 0, space.name, memory, bytes, source_label, source});
  });
  tools::set_end_deep_copy_callback([] { record({"end_copy"}); });
}

void watch_marks() {
  using Section = std::uint32_t;
  tools::set_push_region_callback([](const char* label) { record({"begin_region", label}); });
  tools::set_pop_region_callback([] { record({"end_region"}); });
  tools::set_create_profile_section_callback([](const char* label, Section* section) {
    *section = static_cast<Section>(1000 + recorded_events->size());
    record({"create_section", label, *section});
  });
  tools::set_start_profile_section_callback([](Section id) { record({"start_section", "", id}); });
  tools::set_stop_profile_section_callback([](Section id) { record({"stop_section", "", id}); });
  tools::set_destroy_profile_section_callback(
      [](Section id) { record({"destroy_section", "", id}); });
  tools::set_profile_event_callback([](const char* label) { record({"mark", label}); });
  tools::set_declare_metadata_callback([](const char* key, const char* value) {
    record({"metadata", std::string(key) + "=" + value});
  });
}

}  // namespace

EventRecorder::EventRecorder(Watch watch) : before_(tools::get_callbacks()) {
  recorded_events = &events_;
  tools::set_callbacks({});
  watch_allocations();
  if (watch == Watch::allocations) return;
  watch_kernels_and_fences();
  watch_copies();
  watch_marks();
}

EventRecorder::~EventRecorder() {
  tools::set_callbacks(before_);
  recorded_events = nullptr;
}

std::vector<ToolEvent> EventRecorder::of_kind(std::string_view kind) const {
  std::vector<ToolEvent> alike;
  std::ranges::copy_if(events_, std::back_inserter(alike),
                       [&](const ToolEvent& event) { return event.kind == kind; });
  return alike;
}

ToolEvent EventRecorder::only(std::string_view kind) const {
  const std::vector<ToolEvent> alike = of_kind(kind);
  expect_count("the events of the kind " + std::string(kind), alike.size(), 1);
  return alike.front();
}

std::vector<ToolEvent> EventRecorder::live_allocations() const {
  std::map<const void*, ToolEvent> latest;
  for (const ToolEvent& event : events_) {
    if (event.kind != "allocate" && event.kind != "free") continue;
    if (const auto earlier = latest.find(event.memory); earlier != latest.end()) {
      Case::expect(earlier->second.kind != event.kind,
                   "'" + event.label + "' had the event " + std::string(event.kind) + " twice");
      if (event.kind == "free")
        expect_count("the bytes freed of '" + event.label + "'", event.bytes,
                     earlier->second.bytes);
    }
    latest[event.memory] = event;
  }
  std::vector<ToolEvent> live;
  for (const auto& [memory, event] : latest) {
    if (event.kind == "allocate") live.push_back(event);
  }
  return live;
}

void EventRecorder::expect_nested() const {
  constexpr std::string_view begin = "begin_", end = "end_";
  std::vector<const ToolEvent*> open;
  for (const ToolEvent& event : events_) {
    if (event.kind.starts_with(begin)) open.push_back(&event);
    if (!event.kind.starts_with(end)) continue;
    Case::expect(!open.empty() && open.back()->handle == event.handle &&
                     open.back()->kind.substr(begin.size()) == event.kind.substr(end.size()),
                 std::string(event.kind) + " does not end what began last");
    open.pop_back();
  }
  if (!open.empty())
    Case::fail(std::string(open.back()->kind) + " '" + open.back()->label + "' has no end");
}

}  // namespace assay::test
