// A call that is given an instance does its work on that instance.

#include <atomic>

#include "kokkos/support/events.hpp"
#include "kokkos/support/instances.hpp"

namespace assay::test::instance {
namespace {

std::atomic<int> most_threads_seen = 0;

/// Notes how many OpenMP threads make or assign it, since the tools interface gives all instances
/// of a host one number.
struct Witness {
  int value = 5;

  KOKKOS_FUNCTION Witness() { KOKKOS_IF_ON_HOST((note();)) }
  Witness(const Witness&) = default;
  KOKKOS_FUNCTION Witness& operator=(const Witness& other) {
    KOKKOS_IF_ON_HOST((note();))
    value = other.value;
    return *this;
  }
  [[maybe_unused]] static void note() {
#ifdef KOKKOS_ENABLE_OPENMP
    if (omp_get_num_threads() > most_threads_seen) most_threads_seen = omp_get_num_threads();
#endif
  }
};

struct MakeAWitness {
  KOKKOS_FUNCTION void operator()(Index /*i*/) const { [[maybe_unused]] const Witness witness; }
};

/// In Kokkos 4, an instance's concurrency() may be that of the default one.
template <class Exec>
int threads_of(const Exec& instance) {
  most_threads_seen = 0;
  Kokkos::parallel_for("assay::test::witness", Range<Exec>(instance, 0, 1000), MakeAWitness());
  return most_threads_seen;
}

ASSAY_TEST_SUITE(KokkosInstanceOwnWork, Backends);

ASSAY_PROPERTY(KokkosInstanceOwnWork, IsWhereViewsAreMadeFilledCopiedAndResized, 10) {
  using View = Kokkos::View<Witness**, Kokkos::LayoutRight, Exec>;
  const std::string_view call =
      c.word("call", {"make", "fill", "strided_copy", "resize", "realloc", "mirror"});
  // The instances of the other host backends can't be told apart.
  if (c.target().is_host && c.target().backend != "OpenMP") c.discard();
  const Exec instance = partitions<Exec>(c, {1, 1}).front();
  const int own_threads = threads_of(instance);
  if (c.target().is_host && own_threads == threads_of(Exec())) c.discard();
  const auto on_instance = Kokkos::view_alloc(instance);
  const View before("assay::test::witness", 1000, 2);
  View view = before;

  const EventRecorder recorder(EventRecorder::Watch::everything);
  most_threads_seen = 0;
  if (call == "make") view = View(Kokkos::view_alloc(instance, "assay::test::made"), 1000, 2);
  if (call == "fill") Kokkos::deep_copy(instance, view, Witness());
  if (call == "strided_copy")
    Kokkos::deep_copy(instance, Kokkos::subview(view, Kokkos::ALL, 0),
                      Kokkos::subview(view, Kokkos::ALL, 1));
  if (call == "resize") Kokkos::resize(on_instance, view, 2000, 3);
  if (call == "realloc") Kokkos::realloc(on_instance, view, 2000, 3);
  if (call == "mirror")
    view =
        Kokkos::create_mirror(Kokkos::view_alloc(instance, typename Exec::memory_space()), before);

  c.expect(std::ranges::any_of(recorder.events(), &ToolEvent::begins_a_kernel),
           "it launched nothing");
  for (const ToolEvent& event : recorder.events()) {
    if (event.begins_a_kernel())
      expect_equal("the instance of " + event.label, event.instance,
                   Kokkos::Tools::Experimental::device_id(instance));
  }
  // The caller makes a Witness too, which on a GPU is the only one that is seen.
  c.expect(most_threads_seen <= std::max(own_threads, 1),
           "more threads did its work than the instance has");
  instance.fence();
}

}  // namespace
}  // namespace assay::test::instance
