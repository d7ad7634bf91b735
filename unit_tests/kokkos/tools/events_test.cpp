// The events that profilers rely on: each begin has its end, with the right label, instance and
// size.

#include <Kokkos_Profiling_ProfileSection.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>

#include "kokkos/support/events.hpp"
#include "kokkos/support/instances.hpp"

namespace assay::test::tools {
namespace {

using Watch = EventRecorder::Watch;

void expect_text(std::string_view what, const std::string& actual, const std::string& expected) {
  if (actual != expected) fail_on_value(what, "'" + actual + "'", "'" + expected + "'");
}

/// Does nothing, under any policy and pattern.
template <class Exec>
struct Idle {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(Index /*i*/) const {}
  KOKKOS_FUNCTION void operator()(Index /*i*/, int& /*sum*/) const {}
  KOKKOS_FUNCTION void operator()(Index /*i*/, int& /*sum*/, bool /*is_final*/) const {}
  KOKKOS_FUNCTION void operator()(const Member<Exec>& /*team*/) const {}
  KOKKOS_FUNCTION void operator()(const Member<Exec>& /*team*/, int& /*sum*/) const {}
};

struct IdleInABox {
  KOKKOS_FUNCTION void operator()(int /*row*/, int /*column*/) const {}
};

template <class Exec>
void launch(std::string_view call, const std::string& label, const Exec& instance, int length) {
  const Range<Exec> range(instance, 0, length);
  const Kokkos::TeamPolicy<Exec> teams(instance, length, 1);
  int result = 0;
  if (call == "for") Kokkos::parallel_for(label, range, Idle<Exec>());
  if (call == "for_teams") Kokkos::parallel_for(label, teams, Idle<Exec>());
  if (call == "for_box") {
    const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> box(instance, {0, 0}, {length, 2});
    Kokkos::parallel_for(label, box, IdleInABox());
  }
  if (call == "reduce") Kokkos::parallel_reduce(label, range, Idle<Exec>(), result);
  if (call == "reduce_teams") Kokkos::parallel_reduce(label, teams, Idle<Exec>(), result);
  if (call == "scan") Kokkos::parallel_scan(label, range, Idle<Exec>());
  if (call == "scan_total") Kokkos::parallel_scan(label, range, Idle<Exec>(), result);
}

ASSAY_TEST_SUITE(KokkosTools, Backends);

ASSAY_PROPERTY(KokkosTools, AKernelHasOneBeginAndOneEnd, 100) {
  const std::string_view call = c.word(
      "call", {"for", "for_teams", "for_box", "reduce", "reduce_teams", "scan", "scan_total"});
  const Exec instance = draw_instance<Exec>(c);
  const std::string label(c.one_of("label_length", {5, 0, 3000}), 'k');
  const auto length = static_cast<int>(c.one_of("length", {3, 0}));
  launch(call, label, instance, length);  // The first launch may set the instance up.

  const EventRecorder recorder(Watch::everything);
  launch(call, label, instance, length);
  recorder.expect_nested();
  const ToolEvent begin = recorder.only("begin_" + std::string(call.substr(0, call.find('_'))));
  if (label.empty()) c.expect(!begin.label.empty(), "a kernel without a label was given no name");
  if (!label.empty()) expect_text("its label", begin.label, label);
  expect_equal("its instance", begin.instance, Kokkos::Tools::Experimental::device_id(instance));
}

ASSAY_PROPERTY(KokkosTools, AFenceHasItsLabelAndItsInstance, 4) {
  using Kokkos::Tools::Experimental::device_id;
  using Kokkos::Tools::Experimental::identifier_from_devid;
  const Exec instance = draw_instance<Exec>(c);
  const bool is_global = c.flag("global");
  const EventRecorder recorder(Watch::everything);
  is_global ? Kokkos::fence("assay::test::fence") : instance.fence("assay::test::fence");
  recorder.expect_nested();
  const auto own = identifier_from_devid(device_id(instance));
  const auto is_of_the_instance = [&](const ToolEvent& fence) {
    const auto its = identifier_from_devid(fence.instance);
    return fence.label == "assay::test::fence" && its.type == own.type &&
           (is_global || its.instance_id == own.instance_id);
  };
  c.expect(std::ranges::any_of(recorder.of_kind("begin_fence"), is_of_the_instance),
           "no fence has its label and its instance");
}

ASSAY_PROPERTY(KokkosTools, ACopyNamesBothSidesAndItsBytes, 60) {
  using View = Kokkos::View<int*, Exec>;
  const Index length = c.one_of("length", {7, 0, 50'000});
  const std::string_view source = c.word("source", {"view", "itself", "value"});
  const bool has_instance = c.flag("with_an_instance");
  const View to("assay::test::to", length), other("assay::test::from", length);
  const View from = source == "itself" ? to : other;

  const EventRecorder recorder(Watch::everything);
  if (source == "value") {
    has_instance ? Kokkos::deep_copy(Exec(), to, 3) : Kokkos::deep_copy(to, 3);
  } else {
    has_instance ? Kokkos::deep_copy(Exec(), to, from) : Kokkos::deep_copy(to, from);
  }
  recorder.expect_nested();
  const ToolEvent copy = recorder.only("begin_copy");
  expect_text("the destination's label", copy.label, to.label());
  expect_text("its space", copy.space, Exec::memory_space::name());
  expect_count("the bytes", copy.bytes, length * sizeof(int));
  c.expect(copy.memory == to.data(), "the destination is not the View's memory");
  if (source == "value") return;
  expect_text("the source's label", copy.source_label, from.label());
  c.expect(copy.source == from.data(), "the source is not the View's memory");
}

ASSAY_PROPERTY(KokkosTools, AnAllocationHasItsLabelSpaceAndBytes, 30) {
  using Space = typename Exec::memory_space;
  const Index bytes = 8 * c.between("doubles", 1, 100'000, {1, 1000});
  const bool is_view = c.word("call", {"view", "kokkos_malloc"}) == "view";
  const std::string label = "assay::test::announced";
  const EventRecorder recorder(Watch::allocations);
  if (is_view) {
    const Kokkos::View<double*, Exec> view(Kokkos::view_alloc(label, Kokkos::WithoutInitializing),
                                           bytes / 8);
  } else {
    Kokkos::kokkos_free<Space>(Kokkos::kokkos_malloc<Space>(label, bytes));
  }
  for (const std::string_view kind : {"allocate", "free"}) {
    const ToolEvent event = recorder.only(kind);
    expect_text("the label", event.label, label);
    expect_text("the space", event.space, Space::name());
    expect_count("the bytes", event.bytes, bytes);
  }
  c.expect(recorder.live_allocations().empty(), "other memory was freed than was allocated");
}

ASSAY_PROPERTY(KokkosTools, RegionsSectionsAndMarksArriveInOrder, 3) {
  const Index laps = c.one_of("laps", {1, 0, 3});
  const EventRecorder recorder(Watch::everything);
  std::string expected = "begin_region(outer) create_section(laps) ";
  {
    const Kokkos::Profiling::ScopedRegion outer("outer");
    Kokkos::Profiling::ProfilingSection section("laps");
    for (Index lap = 0; lap < laps; ++lap) {
      section.start();
      Kokkos::Profiling::pushRegion("inner");
      Kokkos::Profiling::markEvent("here");
      Kokkos::Profiling::popRegion();
      section.stop();
      expected += "start_section() begin_region(inner) mark(here) end_region() stop_section() ";
    }
    Kokkos::Tools::Experimental::pause_tools();
    Kokkos::Profiling::markEvent("unheard");
    Kokkos::Tools::Experimental::resume_tools();
    Kokkos::Tools::declareMetadata("key", "value");
  }
  expected += "metadata(key=value) destroy_section() end_region() ";

  std::string heard;
  for (const ToolEvent& event : recorder.events()) {
    heard.append(event.kind).append("(" + event.label + ") ");
    if (event.kind.ends_with("section"))
      expect_equal("a section's number", event.handle, recorder.only("create_section").handle);
  }
  expect_text("the events", heard, expected);
}

struct Five {
  int value = 5;
};

/// On a host a kernel ends before its launch returns, so only the events can show a missing fence.
ASSAY_PROPERTY(KokkosTools, ACallThatBlocksFencesAfterItsLastKernel, 20) {
  const std::string_view call = c.word(
      "call", {"make_view", "fill", "copy", "strided_copy", "resize", "reduce", "scan_total"});
  Kokkos::View<int**, Kokkos::LayoutRight, Exec> a("assay::test::a", 100, 2),
      b("assay::test::b", 100, 2);
  Kokkos::View<Five*, Exec> made;

  const EventRecorder recorder(Watch::everything);
  if (call == "make_view") made = decltype(made)("assay::test::made", 100);
  if (call == "fill") Kokkos::deep_copy(a, 3);
  if (call == "copy") Kokkos::deep_copy(a, b);
  if (call == "strided_copy")
    Kokkos::deep_copy(Kokkos::subview(a, Kokkos::ALL, 0), Kokkos::subview(b, Kokkos::ALL, 1));
  if (call == "resize") Kokkos::resize(a, 50, 3);
  launch(call, "assay::test::blocking", Exec(), 100);

  recorder.expect_nested();
  bool is_fenced = false, was_fenced_first = false, has_launched = false;
  for (const ToolEvent& event : recorder.events()) {
    if (event.begins_a_kernel()) has_launched = true, is_fenced = false;
    if (event.kind == "begin_fence") is_fenced = true, was_fenced_first |= !has_launched;
  }
  c.expect(is_fenced, "no fence follows its work");
  if (call == "fill" || call.ends_with("copy"))
    c.expect(was_fenced_first, "it does not wait for earlier work");
}

}  // namespace
}  // namespace assay::test::tools
