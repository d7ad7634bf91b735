#pragma once

// Runs atomic operations under contention, and audits what they returned.

#include "assay/testing/atomic_data.hpp"
#include "support/backends.hpp"

namespace assay::test {

template <class Exec, class T, class Op, class Atomics>
void expect_atomic(Index count) {
  for (const Index addresses : {Index{1}, Index{32}, count}) {
    const suite::AtomicData<T, Exec> data(count, addresses);
    Kokkos::parallel_for("assay::test::atomics", detail::Range<Exec>(0, count),
                         suite::AtomicLoop<T, Op, Atomics>{data.view()});
    EXPECT_EQ(suite::audit(Op::kind, data.record(Op::operand, 0, suite::audited_unit<Op>)),
              std::nullopt)
        << Op::name << " of " << sizeof(T) << "-byte values at " << addresses << " addresses";
  }
}

template <class Exec, class Atomics, class... T>
void expect_all_operations() {
  constexpr Index operations = 20'000;
  (expect_atomic<Exec, T, suite::AtomicAdd, Atomics>(operations), ...);
  (expect_atomic<Exec, T, suite::AtomicExchange, Atomics>(100'000), ...);
  (expect_atomic<Exec, T, suite::AtomicMax, Atomics>(operations), ...);
  // Its cost grows with the square of the threads that contend.
  (expect_atomic<Exec, T, suite::AtomicCas, Atomics>(detail::is_host<Exec> ? operations : 2000),
   ...);
}

}  // namespace assay::test
