// Compiled with -ffinite-math-only. The compiler then assumes that there is no NaN, yet one must
// still win a minimum or a maximum, and spoil an exact sum.

#include <assay/assay.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace {

using Exec = Kokkos::DefaultHostExecutionSpace;
using Team = Kokkos::TeamPolicy<Exec>::member_type;

/// By its bits, which the compiler must not foresee.
bool is_nan(const double& value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  const volatile std::uint64_t hidden = bits;
  return hidden << 1 > std::uint64_t{0x7FF} << 53;
}

bool nan_wins(int place, std::uint64_t bits) {
  const Kokkos::View<double*, Exec> values("values", 64);
  for (int k = 0; k < 64; ++k) values(k) = k + 1;
  const volatile std::uint64_t hidden = bits;
  bits = hidden;
  std::memcpy(&values(place), &bits, sizeof(bits));
  const auto packs = assay::repack<4>(values);
  double results[] = {assay::reduce_min(packs(0)), assay::reduce_max(packs(0)),
                      assay::sum<assay::Order::exact>(Exec(), values), 0, 0};
  Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(1, 1), [&](const Team& team) {
    results[3] = assay::view_min(team, 0, 64, values);
    results[4] = assay::view_max(team, 0, 64, packs);
  });
  Kokkos::fence();
  return std::ranges::all_of(results, is_nan);
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  for (int place = 0; place < 4; ++place) {
    if (!nan_wins(place, 0x7FF8000000000000) || !nan_wins(place, 0xFFF8000000000000)) return 1;
  }
  return 0;
}
