// Atomic operations on one address, on 32, and each on an address of its own.

#include <algorithm>

#include "families/atomic/kinds.hpp"
#include "families/atomic/load_then_store.hpp"
#include "native/atomics.hpp"
#include "native/native.hpp"

namespace assay::bench::atomic {

using Peers = Native<Backend>;

template <class Loop>
struct OneThread {
  Loop loop;
  Index operations;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    for (Index i = 0; i < operations; ++i) loop(i);
  }
};

/// The loop that makes `Atomics`' operations on the cells of `data`, wherever they are by now.
template <class Kind, class Atomics>
auto loop_over(const typename Kind::Data& data) {
  return typename Kind::template Loop<Atomics>{data.template view<typename Kind::Value>()};
}

/// A compare-and-swap loop on one address takes a GPU so long that a repetition is a single run,
/// and five runs can all fall on the same one of two rates that are 12% apart. The rate on 32
/// addresses differs by 8% between healthy cards of one kind.
constexpr double contended_drift = detail::is_host<Backend> ? 0 : 0.15;

/// `suffix` names the number of addresses: "1", "32" or "n".
template <class Kind>
void add_contention(Family& family, const std::string& type, Index size, const std::string& suffix,
                    Index addresses) {
  using Data = typename Kind::Data;
  using Op = typename Kind::Op;
  const bool on_one_cell = suffix == "1";
  const bool retries = std::is_same_v<Op, suite::AtomicCas>;
  // The default run has everything for int and double, and one address for the other types.
  const bool is_main_type = type == "int" || type == "double";
  Operation<Data> operation{
      .name = Op::name + ("_" + suffix),
      .type = type,
      .size = size,
      .work = items(size),
      .footprint = 2.0 * sizeof(Complex) * static_cast<double>(size) +
                   suite::atomic_places * suite::atomic_step_bytes,
      .inputs = made_from<Data>(size, addresses),
      .reference = audited<Kind>(Promise::whole_values),
      .drift = (retries && on_one_cell) || suffix == "32" ? contended_drift : 0,
      .point = {{Op::name, "addresses", static_cast<std::uint64_t>(addresses)}},
      .by_default = is_main_type || (on_one_cell && !std::is_same_v<Op, suite::AtomicMax>)};
  family.add(operation, variants::kokkos(), [](const Data& d) {
    Kokkos::parallel_for("assay::atomic::kokkos", detail::Range<Backend>(0, d.operations),
                         loop_over<Kind, suite::KokkosAtomics>(d));
  });

  operation.reference = audited<Kind>(Promise::no_loss);
  // A contended compare-and-swap takes a GPU about a second, so only Kokkos's is run for all types.
  if (retries) operation.by_default = is_main_type;
  if constexpr (Peers::exists) {
    family.add(operation, variants::native(), [peers = Peers(Backend())](const Data& d) mutable {
      peers.for_each(d.operations, loop_over<Kind, NativeAtomics>(d));
    });
  }
  if (!on_one_cell) return;

  operation.by_default = is_main_type;
  family.add(operation, {"serial"}, [](const Data& d) {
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

template <class Kind>
void add_operation(Family& family, const char* type, Index size) {
  add_contention<Kind>(family, type, size, "1", 1);
  add_contention<Kind>(family, type, size, "32", std::min<Index>(32, size));
  add_contention<Kind>(family, type, size, "n", size);
}

template <class T>
void add_type(Family& family, const char* type, Index size) {
  add_operation<OnScalar<T, suite::AtomicAdd>>(family, type, size);
  add_operation<OnScalar<T, suite::AtomicCas>>(family, type, size);
  add_operation<OnScalar<T, suite::AtomicExchange>>(family, type, size);
  add_operation<OnScalar<T, suite::AtomicMax>>(family, type, size);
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
  // On a GPU, contended complex additions take time in the square of their number.
  add_operation<OnComplex>(family, "complex",
                           detail::is_host<Backend> ? size : std::min<Index>(size, 10'000));
}

const Registration registration("atomic", add_rows, 30);

}  // namespace assay::bench::atomic
