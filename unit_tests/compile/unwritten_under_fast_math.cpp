// Compiled with -ffast-math, as an application's own rows may be. The compiler then assumes that
// there is no NaN, yet an array that a kernel has left poisoned must still fail its check.

#include <cfenv>

#include "assay/testing/check_elements.hpp"

namespace {

struct One {
  KOKKOS_FUNCTION double operator()(assay::detail::Index /*i*/) const { return 1; }
};

template <class T>
bool finds_poison(double tolerance) {
  const Kokkos::View<T*> values("values", 100);
  assay::suite::poison(values);
  const bool fails = assay::suite::check_elements(values, One(), tolerance).has_value();
  Kokkos::deep_copy(values, 1);
  return fails && !assay::suite::check_elements(values, One(), tolerance);
}

/// The mark is a signalling NaN, which must not stop a program that traps invalid operations.
template <class T>
bool finds_the_mark(const assay::suite::Tolerance& tolerance) {
  using namespace assay::suite;
  const Kokkos::View<T*> values("values", 100);
  const auto out = elements_of<Backend>(values);
  const Comparison<std::remove_const_t<decltype(out)>, One> compare{out, One(), tolerance, true};
  mark_all_unwritten<Backend>(compare);
  const Fault fault = first_fault<Backend>(compare, "values");
  return fault && fault->starts_with("index 0 is nan, expected 1: it was never written (0 of 100");
}

/// Fast-math flags make the processor take it for zero.
bool tells_a_subnormal_from_zero() {
  const Kokkos::View<double*> zeros("zeros", 1);
  const Kokkos::View<std::uint64_t*> bits("bits", 1);
  Kokkos::deep_copy(bits, 5);
  const Kokkos::View<double*> subnormal(reinterpret_cast<double*>(bits.data()), 1);
  return assay::suite::check_elements(subnormal, zeros).has_value();
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  feenableexcept(FE_INVALID);
  const bool is_right = finds_poison<double>(0) && finds_poison<double>(1e-9) &&
                        finds_poison<float>(0) && finds_the_mark<double>(0) &&
                        finds_the_mark<float>(1e-3) && tells_a_subnormal_from_zero();
  return is_right ? 0 : 1;
}
