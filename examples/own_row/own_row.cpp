#include <assay/bench.hpp>

using namespace assay::bench;

struct Column {
  Array<double> height, slope;
  explicit Column(Index n)
      : height(make_array<double>("height", n + 1, Noise{20})), slope("slope", n) {}
};

void differentiate(const Column& c) {
  Kokkos::parallel_for(
      "slope", c.slope.size(),
      KOKKOS_LAMBDA(Index i) { c.slope(i) = c.height(i + 1) - c.height(i); });
}

void add_rows(Family& family) {
  const Index n = family.sizes().of(50'000'000, 2 * sizeof(double));
  const auto expected = KOKKOS_LAMBDA(Index i) { return Noise{20}(i + 1) - Noise{20}(i); };
  const Operation<Column> slope{.name = "slope",
                                .type = "double",
                                .size = n,
                                .work = bytes(16 * n),
                                .reference = writes(&Column::slope, expected)};
  family.add(slope, variants::kokkos(), differentiate);
}

const Registration registration("ocean", add_rows);
