#include <assay/bench.hpp>

#include <cmath>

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

// A step of diffusion, in place, on a grid with one layer of ghost cells.
struct Basin {
  static constexpr Index width = 100;
  Kokkos::View<double**> heat, change;
  Kokkos::View<double**, Kokkos::HostSpace> after_a_step;

  explicit Basin(Index cells)
      : heat("heat", cells / width + 2, width + 2),
        change("change", heat.extent(0), heat.extent(1)),
        after_a_step("after_a_step", heat.extent(0), heat.extent(1)) {
    const auto start = Kokkos::create_mirror(heat);
    const auto at = [](Index i, Index j) { return std::sin(static_cast<double>(i * width + j)); };
    for (Index i = 0; i < heat.extent_int(0); ++i) {
      for (Index j = 0; j < heat.extent_int(1); ++j) {
        start(i, j) = at(i, j);
        after_a_step(i, j) =
            0.6 * at(i, j) + 0.1 * (at(i - 1, j) + at(i + 1, j) + at(i, j - 1) + at(i, j + 1));
      }
    }
    Kokkos::deep_copy(heat, start);
  }
};

void diffuse(const Basin& basin) {
  const auto u = basin.heat;
  const auto change = basin.change;
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> inside({1, 1},
                                                      {u.extent_int(0) - 1, u.extent_int(1) - 1});
  Kokkos::parallel_for(
      "change", inside, KOKKOS_LAMBDA(int i, int j) {
        change(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j);
      });
  Kokkos::parallel_for(
      "step", inside, KOKKOS_LAMBDA(int i, int j) { u(i, j) += 0.1 * change(i, j); });
}

void add_diffusion(Family& family) {
  // Three grids, and the harness's copy of the one that is updated.
  const Index wanted = family.sizes().of(10'000'000, 4 * sizeof(double));
  const Index n = (wanted + Basin::width - 1) / Basin::width * Basin::width;
  const Operation<Basin> diffusion{
      .name = "diffuse",
      .type = "double",
      .size = n,
      .work = bytes(16 * n),
      .footprint = 32.0 * static_cast<double>(n),
      .reference =
          updates(interior(&Basin::heat, 1), &Basin::after_a_step, Tolerance::absolute(1e-14))};
  family.add(diffusion, variants::kokkos(), diffuse);
}

const Registration second_registration("heat", add_diffusion);
