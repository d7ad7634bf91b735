#pragma once

// The two kinds of atomic row: on a scalar, and on a complex number. Each kind names its `Data`,
// the `Loop` over its cells, and how the result is audited.

#include <algorithm>
#include <vector>

#include "assay/bench.hpp"
#include "assay/format/keys.hpp"
#include "assay/testing/atomic_data.hpp"

namespace assay::bench::atomic {

using suite::AtomicRecord;

template <class T, class Operator>
struct OnScalar {
  using Op = Operator;
  using Value = T;
  using Data = suite::AtomicData<T, Backend>;
  template <class Atomics>
  using Loop = suite::AtomicLoop<T, Op, Atomics>;

  static std::vector<AtomicRecord> records(const Data& data) {
    return {data.record(Op::operand, 0, suite::audited_unit<Op>)};
  }
};

using Complex = Kokkos::complex<double>;

/// Kokkos's atomics, for a complex number's parts one by one.
struct KokkosAtomicsOnParts : suite::KokkosAtomics {};

/// Adds (1, -2). Only Kokkos has an atomic for that; the others add each part on its own.
template <class Atomics>
struct ComplexLoop : suite::AtomicCells<Complex> {
  KOKKOS_FUNCTION void operator()(Index i) const {
    Complex* const cell = cell_of(i);
    if constexpr (std::is_same_v<Atomics, suite::KokkosAtomics>) {
      returned[i] = Atomics::add(cell, Complex(1, -2));
    } else {
      returned[i] = Complex(Atomics::add(&cell->real(), 1.0), Atomics::add(&cell->imag(), -2.0));
    }
  }
};

struct OnComplex {
  using Op = suite::AtomicAdd;
  using Value = Complex;
  using Data = suite::AtomicData<double, Backend, 2>;
  template <class Atomics>
  using Loop = ComplexLoop<Atomics>;

  /// One for the real parts, and one for the imaginary parts in units of -2.
  static std::vector<AtomicRecord> records(const Data& data) {
    return {data.record(Op::operand), data.record(Op::operand, 1, -2)};
  }
};

/// What a way of updating cells promises, and so what its audit demands.
enum class Promise : std::uint8_t {
  whole_values,  ///< No update is lost, and the parts of a complex number change together.
  no_loss,       ///< No update is lost.
  nothing        ///< Updates may overwrite one another.
};

inline Fault audit_records(suite::AtomicKind kind, const std::vector<AtomicRecord>& records,
                           Promise promise) {
  const auto audit = promise == Promise::nothing ? suite::audit_unguarded : suite::audit;
  for (const AtomicRecord& record : records) {
    if (Fault fault = audit(kind, record)) return fault;
  }
  if (promise != Promise::whole_values) return std::nullopt;
  const std::vector<double>& first_parts = records.front().returned;
  const auto [real, imaginary] = std::ranges::mismatch(first_parts, records.back().returned);
  if (real == first_parts.end()) return std::nullopt;
  return "a torn value: the imaginary part at " +
         wrong_value(real - first_parts.begin(), -2 * *imaginary, -2 * *real);
}

template <class Kind, class Data = typename Kind::Data>
Reference<Data> audited(Promise promise) {
  return [promise](Data& data, RunVariant run) {
    Trial trial{
        .poison = [&data] { poison(data.returned); },
        .run = std::move(run),
        .check = [&data,
                  promise] { return audit_records(Kind::Op::kind, Kind::records(data), promise); },
        .reset = [&data] { data.reset(); }};
    if (promise == Promise::nothing) {
      trial.counters = [&data] {
        const double lost = suite::lost_updates(Kind::Op::kind, Kind::records(data).front());
        return std::map<std::string, double>{{format::counter::lost_updates, lost}};
      };
    }
    return trial;
  };
}

}  // namespace assay::bench::atomic
