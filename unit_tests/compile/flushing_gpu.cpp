// Compiled with nvcc's --use_fast_math, which flushes subnormal floats to zero. Ordered and exact
// sums must keep them, as a CPU does. All terms are small multiples of the smallest float, so each
// result's bits are a count that is the same in any order.

#include <assay/assay.hpp>

#include <bit>
#include <cstdint>
#include <cstdio>

namespace flushing {

using assay::Order;
using Exec = Kokkos::DefaultExecutionSpace;
using Floats = Kokkos::View<float*, Exec>;

constexpr std::uint32_t count = 50'000;
constexpr std::uint32_t of_term = 3;

bool is_total(const char* call, float actual) {
  const auto bits = std::bit_cast<std::uint32_t>(actual);
  if (bits != count * of_term)
    std::printf("%s has the bits %u, not %u.\n", call, bits, count * of_term);
  return bits == count * of_term;
}

float last_of(const Floats& values) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), values)(count - 1);
}

template <Order O>
bool keeps_subnormals(const Floats& terms, const Floats& ones) {
  const Floats out("out", count);
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, 64),
      KOKKOS_LAMBDA(const Kokkos::TeamPolicy<Exec>::member_type& team) {
        const float total = assay::view_reduce<O>(team, 0, count, terms);
        Kokkos::single(Kokkos::PerTeam(team), [&] { out(count - 1) = total; });
      });
  return is_total("view_reduce", last_of(out)) && is_total("sum", assay::sum<O>(Exec(), terms)) &&
         is_total("dot", assay::dot<O>(Exec(), terms, ones));
}

bool all_keep_subnormals() {
  const Floats terms("terms", count), ones("ones", count), running("running", count);
  const auto on_host = Kokkos::create_mirror_view(terms);
  for (std::uint32_t i = 0; i < count; ++i) on_host(i) = std::bit_cast<float>(of_term);
  Kokkos::deep_copy(terms, on_host);
  Kokkos::deep_copy(ones, 1.0F);
  assay::inclusive_scan<Order::reproducible>(Exec(), terms, running);
  return is_total("inclusive_scan", last_of(running)) &&
         keeps_subnormals<Order::serial>(terms, ones) &&
         keeps_subnormals<Order::reproducible>(terms, ones) &&
         keeps_subnormals<Order::exact>(terms, ones);
}

}  // namespace flushing

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return flushing::all_keep_subnormals() ? 0 : 1;
}
