// Atomic operations on one address, on 32, and each on an address of its own.

#include <algorithm>

#include "families/add_native.hpp"
#include "families/atomic/kinds.hpp"
#include "families/atomic/load_then_store.hpp"
#include "native/atomics.hpp"

namespace assay::bench::atomic {

template <class Loop>
struct OneThread {
  Loop loop;
  Index operations;

  // A store of a 64-bit integer might change the members, but not a copy. They would be read anew
  // after each, and the rate would depend on where a process's stack lies.
  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    const OneThread own = *this;
    for (Index i = 0; i < own.operations; ++i) own.loop(i);
  }
};

/// The loop that makes `Atomics`' operations on the cells of `data`, wherever they are by now.
template <class Kind, class Atomics>
auto loop_over(const typename Kind::Data& data) {
  return typename Kind::template Loop<Atomics>{data.template view<typename Kind::Value>()};
}

/// On a GPU, the rate of contended operations depends on where the card's cache keeps their cells.
/// Healthy cards of one kind differ by about 10% in that. The minimum and maximum of reals on one
/// address differ by a third, so there only a loss against the native row can count.
constexpr double contended_drift = detail::is_host<Backend> ? 0 : 0.15;
constexpr double extreme_of_reals_drift = detail::is_host<Backend> ? 0 : 0.5;

/// A loop that retries takes a GPU time in the square of the number of operations.
Index when_retried(Index size) {
  return detail::is_host<Backend> ? size : std::min<Index>(size, 10'000);
}

/// `suffix` names the number of addresses: "1", "32" or "n".
template <class Kind>
Operation<typename Kind::Data> contending(const char* type, Index size, const std::string& suffix) {
  using Op = typename Kind::Op;
  const Index addresses = suffix == "n" ? size : std::min<Index>(std::stoi(suffix), size);
  const bool retries_on_one_cell = std::is_same_v<Op, suite::AtomicCas> && suffix == "1";
  const bool is_extreme =
      std::is_same_v<Op, suite::AtomicMax> || std::is_same_v<Op, suite::AtomicMin>;
  const bool is_extreme_of_reals =
      is_extreme && std::is_floating_point_v<typename Kind::Value> && suffix == "1";
  return {.name = Op::name + ("_" + suffix),
          .type = type,
          .size = size,
          .work = items(size),
          .footprint = 2.0 * sizeof(Complex) * static_cast<double>(size) +
                       suite::atomic_places * suite::atomic_step_bytes,
          .inputs = made_from<typename Kind::Data>(size, addresses),
          .reference = audited<Kind>(Promise::no_loss),
          .drift = is_extreme_of_reals                     ? extreme_of_reals_drift
                   : retries_on_one_cell || suffix == "32" ? contended_drift
                                                           : 0,
          .point = {{Op::name, "addresses", static_cast<std::uint64_t>(addresses)}},
          // A cache line's time from core to core depends on where in the server those two are.
          .measures_neighbours = detail::is_host<Backend> && suffix != "n" &&
                                 !std::is_same_v<Op, suite::AtomicMaxUnchanged>};
}

template <class Kind, class Atomics>
void run_with_kokkos(const typename Kind::Data& d) {
  Kokkos::parallel_for("assay::atomic::kokkos", detail::Range<Backend>(0, d.operations),
                       loop_over<Kind, Atomics>(d));
}

template <class Kind>
void add_kokkos(Family& family, Operation<typename Kind::Data> operation) {
  operation.reference = audited<Kind>(Promise::whole_values);
  family.add(operation, variants::kokkos(), run_with_kokkos<Kind, suite::KokkosAtomics>);
}

template <class Kind>
void add_vendors(Family& family, const Operation<typename Kind::Data>& operation) {
  add_native(family, operation, [](auto& peers, const typename Kind::Data& d) {
    peers.for_each(d.operations, loop_over<Kind, NativeAtomics>(d));
  });
}

template <class Kind>
void add_without_atomics(Family& family, Operation<typename Kind::Data> operation) {
  using Data = typename Kind::Data;
  Operation<Data> uncontended = operation;
  uncontended.measures_neighbours = false;
  uncontended.drift = 0;
  family.add(uncontended, {"serial"}, [](const Data& d) {
    auto loop = loop_over<Kind, LoadThenStore<false>>(d);
    Kokkos::parallel_for("assay::atomic::serial", detail::Range<Backend>(0, 1),
                         OneThread<decltype(loop)>{loop, d.operations});
  });
  operation.reference = audited<Kind>(Promise::nothing);
  family.add(operation, {"unguarded"}, [](const Data& d) {
    Kokkos::parallel_for("assay::atomic::unguarded", detail::Range<Backend>(0, d.operations),
                         loop_over<Kind, LoadThenStore<true>>(d));
  });
}

/// The default run has everything for int and double, and one address for the other types.
template <class Kind>
void add_operation(Family& family, const char* type, Index size) {
  using Op = typename Kind::Op;
  using Value = typename Kind::Value;
  constexpr bool is_main_type = std::is_same_v<Value, int> || std::is_same_v<Value, double>;
  for (const std::string suffix : {"1", "32", "n"}) {
    const bool on_one_cell = suffix == "1";
    auto operation = contending<Kind>(type, size, suffix);
    operation.by_default = is_main_type || (on_one_cell && !std::is_same_v<Op, suite::AtomicMax>);
    add_kokkos<Kind>(family, operation);
    add_vendors<Kind>(family, operation);
    operation.by_default = is_main_type;
    if (on_one_cell) add_without_atomics<Kind>(family, operation);
  }
}

template <class T>
void add_type(Family& family, const char* type, Index size) {
  // On CUDA, Kokkos adds these with a compare-and-swap loop.
  constexpr bool is_long_long =
      std::is_same_v<T, long long> || std::is_same_v<T, unsigned long long>;
  add_operation<OnScalar<T, suite::AtomicAdd>>(family, type,
                                               is_long_long ? when_retried(size) : size);
  add_operation<OnScalar<T, suite::AtomicCas>>(family, type, when_retried(size));
  add_operation<OnScalar<T, suite::AtomicExchange>>(family, type, size);
  add_operation<OnScalar<T, suite::AtomicMax>>(family, type, size);
}

/// For the operations that need a signed type. The default run has one address.
template <class Kind>
void add_signed_operation(Family& family, const char* type, Index size) {
  for (const std::string suffix : {"1", "32", "n"}) {
    auto operation = contending<Kind>(type, size, suffix);
    operation.by_default = suffix == "1";
    add_kokkos<Kind>(family, operation);
    add_vendors<Kind>(family, operation);
  }
}

template <class T>
void add_signed_type(Family& family, const char* type, Index size) {
  add_signed_operation<OnScalar<T, suite::AtomicSub>>(family, type, size);
  add_signed_operation<OnScalar<T, suite::AtomicMin>>(family, type, size);
  add_signed_operation<OnScalar<T, suite::AtomicMaxUnchanged>>(family, type, size);
}

/// The job of adding to one cell of `type`, done in the way of `Kind` and `Atomics`.
template <class Kind, class Atomics = suite::KokkosAtomics>
void add_tuned(Family& family, const char* type, Index size, const char* spelling) {
  family.add(contending<Kind>(type, size, "1"), variants::tuned(spelling),
             run_with_kokkos<Kind, Atomics>);
}

void add_rows(Family& family) {
  const Index size = family.sizes().at_most(100'000, 4099);
  add_type<int>(family, "int", size);
  add_type<long>(family, "long", size);
  add_type<long long>(family, "long_long", size);
  add_type<unsigned>(family, "unsigned", size);
  add_type<unsigned long>(family, "unsigned_long", size);
  add_type<unsigned long long>(family, "unsigned_long_long", size);
  add_type<float>(family, "float", size);
  add_type<double>(family, "double", size);
  const Index fewer = when_retried(size);
  add_operation<OnComplex>(family, "complex", fewer);

  add_tuned<OnScalar<long, suite::AtomicAdd>>(family, "long_long", fewer, "long for long long");
  add_tuned<OnScalar<unsigned long, suite::AtomicAdd>>(family, "unsigned_long_long", fewer,
                                                       "long for long long");
  add_tuned<OnComplex, KokkosAtomicsOnParts>(family, "complex", fewer, "an atomic for each part");

  add_signed_type<int>(family, "int", size);
  add_signed_type<long>(family, "long", size);
  add_signed_type<double>(family, "double", size);
}

const Registration registration("atomic", add_rows, 30);

}  // namespace assay::bench::atomic
