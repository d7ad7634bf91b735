#include <assay/backend/bench/native.hpp>
#include <assay/backend/bench/native_atomics.hpp>

#include <algorithm>

#include "families/atomic_data.hpp"
#include "families/families.hpp"
#include "harness/backend.hpp"

namespace assay::perf {
namespace atomic {

using Native = backend::bench::Native<Backend>;
using backend::bench::NativeAtomics;
using Complex = Kokkos::complex<double>;

enum class Variant : std::uint8_t { kokkos, native, serial, unguarded };
constexpr std::array variant_names{"kokkos", "native", "serial", "unguarded"};

template <class Loop>
struct OneThread {
  Loop loop;
  Index operations;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    for (Index i = 0; i < operations; ++i) loop(i);
  }
};

/// Runs `Loop<the variant's atomics>` over the cells of `data`, wherever they are by then.
template <template <class> class Loop, class Value, class Data>
std::function<void()> operation_of(Variant variant, const Data& data) {
  return [variant, &data, native = Native(Backend())]() mutable {
    const AtomicCells<Value> cells = data.template view<Value>();
    const Index operations = data.operations;
    const detail::Range<Backend> range(0, operations);
    if (variant == Variant::kokkos) {
      Kokkos::parallel_for("assay::atomic::kokkos", range, Loop<KokkosAtomics>{cells});
    } else if (variant == Variant::unguarded) {
      Kokkos::parallel_for("assay::atomic::unguarded", range, Loop<LoadThenStore<true>>{cells});
    } else if (variant == Variant::serial) {
      Kokkos::parallel_for("assay::atomic::serial", detail::Range<Backend>(0, 1),
                           OneThread<Loop<LoadThenStore<false>>>{{cells}, operations});
    } else if constexpr (Native::exists) {
      native.for_each(operations, Loop<NativeAtomics>{cells});
    }
  };
}

/// Audits each of the records that `records` reads back, and counts the lost updates in the first.
template <class Data>
Trial audited(Data& data, AtomicKind kind, Variant variant, std::function<void()> run,
              const std::function<std::vector<AtomicRecord>()>& records) {
  const bool unguarded = variant == Variant::unguarded;
  Trial trial = data.trial(std::move(run), [=]() -> Fault {
    for (const AtomicRecord& record : records()) {
      if (Fault fault = (unguarded ? audit_unguarded : audit)(kind, record)) return fault;
    }
    return std::nullopt;
  });
  if (unguarded) {
    trial.counters = [=] {
      return std::map<std::string, double>{{"lost_updates", lost_updates(kind, records()[0])}};
    };
  }
  return trial;
}

template <class T, class Op>
struct Scalar {
  template <class Atomics>
  using Loop = AtomicLoop<T, Op, Atomics>;

  static Trial prepare(DataCache& cache, Variant variant, Index operations, Index addresses) {
    auto& data = cache.get<AtomicData<T, Backend>>(operations, addresses);
    return audited(data, Op::kind, variant, operation_of<Loop, T>(variant, data),
                   [&data] { return std::vector{data.record(Op::operand)}; });
  }
};

/// Adds (1, -2). Only Kokkos has an atomic for that; the others add each part on its own.
template <class Atomics>
struct ComplexLoop : AtomicCells<Complex> {
  KOKKOS_FUNCTION void operator()(Index i) const {
    Complex* const cell = cell_of(i);
    if constexpr (std::is_same_v<Atomics, KokkosAtomics>) {
      returned[i] = Atomics::add(cell, Complex(1, -2));
    } else {
      returned[i] = Complex(Atomics::add(&cell->real(), 1.0), Atomics::add(&cell->imag(), -2.0));
    }
  }
};

Trial prepare_complex(DataCache& cache, Variant variant, Index operations, Index addresses) {
  auto& data = cache.get<AtomicData<double, Backend, 2>>(operations, addresses);
  const auto parts = [&data] {
    return std::vector{data.record(AtomicAdd::operand), data.record(AtomicAdd::operand, 1, -2)};
  };
  Trial trial = audited(data, AtomicKind::increment, variant,
                        operation_of<ComplexLoop, Complex>(variant, data), parts);
  if (variant != Variant::kokkos) return trial;
  trial.check = [parts, each_part = trial.check]() -> Fault {
    if (Fault fault = each_part()) return fault;
    const auto records = parts();
    const auto [real, imaginary] = std::ranges::mismatch(records[0].returned, records[1].returned);
    if (real == records[0].returned.end()) return std::nullopt;
    return "a torn value: the imaginary part at " +
           wrong_value(real - records[0].returned.begin(), -2 * *imaginary, -2 * *real);
  };
  return trial;
}

using Prepare = Trial (*)(DataCache&, Variant, Index, Index);

/// The default run has everything for int and double, and one address for the other types. A
/// contended compare-and-swap takes a GPU about a second, so there only Kokkos's is run.
bool runs_by_default(std::string_view operation, std::string_view type, std::string_view addresses,
                     Variant variant) {
  if (type == "int" || type == "double") return true;
  if (addresses != "1" || operation == "max") return false;
  return variant == Variant::kokkos || (variant == Variant::native && operation != "cas");
}

void add_operation(Rows& rows, const std::string& operation, const char* type, Index size,
                   Prepare prepare) {
  const std::pair<std::string, Index> contentions[] = {
      {"1", 1}, {"32", std::min<Index>(32, size)}, {"n", size}};
  for (const auto& [suffix, count] : contentions) {
    for (const Variant variant :
         {Variant::kokkos, Variant::native, Variant::serial, Variant::unguarded}) {
      if (variant == Variant::native && !Native::exists) continue;
      if (variant > Variant::native && suffix != "1") continue;
      std::string name = operation + "_";
      rows.push_back(
          {.name = row_name("atomic", name += suffix, variant_names[static_cast<int>(variant)],
                            type, size),
           .work = {.items = static_cast<double>(size)},
           .footprint = 2.0 * sizeof(Complex) * static_cast<double>(size) +
                        atomic_places * atomic_step_bytes,
           .prepare = [=, addresses = count](
                          DataCache& cache) { return prepare(cache, variant, size, addresses); },
           .by_default = runs_by_default(operation, type, suffix, variant)});
    }
  }
}

template <class T>
void add_type(Rows& rows, const char* type, Index size) {
  add_operation(rows, AtomicAdd::name, type, size, Scalar<T, AtomicAdd>::prepare);
  add_operation(rows, AtomicCas::name, type, size, Scalar<T, AtomicCas>::prepare);
  add_operation(rows, AtomicExchange::name, type, size, Scalar<T, AtomicExchange>::prepare);
  add_operation(rows, AtomicMax::name, type, size, Scalar<T, AtomicMax>::prepare);
}

}  // namespace atomic

void add_atomic_rows(Rows& rows, Sizes& sizes) {
  const Index size = sizes.at_most(100'000, 4099);
  atomic::add_type<int>(rows, "int", size);
  atomic::add_type<long>(rows, "long", size);
  atomic::add_type<long long>(rows, "long_long", size);
  atomic::add_type<unsigned>(rows, "unsigned", size);
  atomic::add_type<unsigned long>(rows, "unsigned_long", size);
  atomic::add_type<unsigned long long>(rows, "unsigned_long_long", size);
  atomic::add_type<float>(rows, "float", size);
  atomic::add_type<double>(rows, "double", size);
  // On a GPU, contended complex additions take time in the square of their number.
  atomic::add_operation(rows, AtomicAdd::name, "complex",
                        backend::is_host<Backend> ? size : std::min<Index>(size, 10'000),
                        atomic::prepare_complex);
}

}  // namespace assay::perf
