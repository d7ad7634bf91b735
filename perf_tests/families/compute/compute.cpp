// The floating-point peak: long chains of multiply-adds, with next to no memory traffic.

#include "families/add_native.hpp"
#include "families/usual_size.hpp"
#include "native/host/fma.hpp"

namespace assay::bench::compute {

using native::FmaRounds;

constexpr Noise start{20};

/// A round adds 2 * 0.5 + 2, exactly, whether it is fused or not.
constexpr int gain_of_a_round = 3;

struct AfterRounds {
  int rounds;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return noise(i, 0, 20) + Index{gain_of_a_round} * rounds;
  }
};

template <class T>
struct Chains {
  Array<T> in, out;
  /// Values in memory, so that no compiler can fold the rounds.
  FmaRounds<T> rounds;

  Chains(Index size, int round_count)
      : in(make_array<T>("assay::fma::in", size, start)),
        out(make_array<T>("assay::fma::out", size, Poison<T>())),
        rounds{round_count, 2, 0.5, 2} {}
};

#if defined(__AVX512F__)
constexpr int built_vector_bytes = 64;
#elif defined(__AVX__)
constexpr int built_vector_bytes = 32;
#else
constexpr int built_vector_bytes = 16;
#endif

/// A thread works on enough chains at once to hide the latency of each step.
template <class T>
struct FmaLoop {
  static constexpr int chains = on_host ? 12 * built_vector_bytes / static_cast<int>(sizeof(T)) : 8;
  FmaRounds<T> rounds;
  const T* in;
  T* out;

  KOKKOS_FUNCTION void operator()(Index thread) const {
    T x[chains];
    for (int c = 0; c < chains; ++c) x[c] = in[thread * chains + c];
    const auto [count, up, down, shift] = rounds;
    for (int round = 0; round < count; ++round) {
      for (T& chain : x) chain = (chain * up + shift) * down + shift;
    }
    for (int c = 0; c < chains; ++c) out[thread * chains + c] = x[c];
  }
};

template <class T>
void add_type(Family& family, const char* type) {
  using Data = Chains<T>;
  using Loop = FmaLoop<T>;
  constexpr int block = native::fma_block<T>;
  const int rounds = 2048;
  const Index size =
      detail::round_up(family.sizes().at_most(on_host ? 3 << 17 : 3 << 22, 577), block);
  const Operation<Data> fma{.name = "fma",
                            .type = type,
                            .size = size,
                            .work = flops(Index{4} * rounds * size),
                            .footprint = 2.0 * sizeof(T) * static_cast<double>(size),
                            .inputs = made_from<Data>(size, rounds),
                            .reference = writes(&Data::out, AfterRounds{rounds}),
                            // The clock that a chip holds under this load depends on its cooling.
                            .drift = 0.1};
  family.add(fma, variants::kokkos(), [size](const Data& d) {
    Kokkos::parallel_for("assay::fma", detail::Range<Backend>(0, size / Loop::chains),
                         Loop{d.rounds, d.in.data(), d.out.data()});
  });
  const auto without_kokkos = [size](auto& peers, const Data& d) {
    if constexpr (on_host) {
      peers.for_each(size / block, [&](Index i) {
        native::fma_on_this_cpu(d.rounds, &d.in(i * block), &d.out(i * block));
      });
    } else {
      peers.for_each(size / Loop::chains, Loop{d.rounds, d.in.data(), d.out.data()});
    }
  };
  add_native(family, fma, without_kokkos,
             {"native", Role::native, on_host ? "a build for this CPU" : ""});
}

void add_rows(Family& family) {
  add_type<double>(family, "double");
  add_type<float>(family, "float");
}

const Registration registration("compute", add_rows, 130);

}  // namespace assay::bench::compute
