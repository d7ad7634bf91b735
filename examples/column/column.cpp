// Runs the kernel of rain.hpp, checks it against a scalar loop, and prints its time.
// Usage: column [COLUMNS [LEVELS]]

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "rain.hpp"

namespace {

// The inputs have few bits, so every sum is exact in any order, and results can be compared for
// equality.
int scrambled(int column, int level) {
  return static_cast<int>((column * 131U + level) * 2654435761U >> 24);
}
double temperature_at(int column, int level) {
  return 220 + level / 2.0 + scrambled(column, level) % 4;
}
double vapour_at(int column, int level) { return (128 + scrambled(column + 1, level)) / 16384.0; }
double thickness_at(int /*column*/, int level) { return 500 + level; }

rain::Field make_field(int columns, int levels, double (*value_at)(int, int) = nullptr) {
  const rain::Field field("field", columns, assay::pack_count<rain::lanes>(levels));
  const auto host = Kokkos::create_mirror_view(field);
  for (int column = 0; column < columns && value_at != nullptr; ++column) {
    for (int k = 0; k < levels; ++k)
      assay::level(assay::subview(host, column), k) = value_at(column, k);
  }
  Kokkos::deep_copy(field, host);
  return field;
}

int count_wrong_values(const rain::Step& step) {
  const auto on_host = [](const auto& view) {
    return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  };
  const auto vapour = on_host(step.new_vapour);
  const auto flux = on_host(step.rain_flux);
  const auto heating = on_host(step.heating);
  int wrong = 0;
  for (int column = 0; column < heating.extent_int(0); ++column) {
    double falling = 0;
    for (int k = 0; k < step.levels; ++k) {
      const double t = temperature_at(column, k);
      const double below =
          k + 1 < step.levels ? temperature_at(column, k + 1) : rain::surface_temperature;
      const double q = vapour_at(column, k);
      const double left = below > t ? std::min(q, t * rain::saturation_per_degree) : q;
      falling += (q - left) * thickness_at(column, k);
      wrong += assay::level(assay::subview(vapour, column), k) != left ? 1 : 0;
      wrong += assay::level(assay::subview(flux, column), k) != falling ? 1 : 0;
    }
    wrong += heating(column) != falling * rain::latent_heat ? 1 : 0;
  }
  return wrong;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const int columns = argc > 1 ? std::atoi(argv[1]) : 50'000;
  const int levels = argc > 2 ? std::atoi(argv[2]) : 72;
  if (columns < 1 || levels < 1) {
    std::cerr << "column: COLUMNS and LEVELS are whole numbers from 1 up\n";
    return 2;
  }

  const int packs = assay::pack_count<rain::lanes>(levels);
  const auto policy = assay::default_team_policy(rain::Exec(), columns, packs);
  const rain::Step step{levels,
                        make_field(columns, levels, temperature_at),
                        make_field(columns, levels, vapour_at),
                        make_field(columns, levels, thickness_at),
                        make_field(columns, levels),
                        make_field(columns, levels),
                        Kokkos::View<double*, rain::Exec>("heating", columns),
                        {policy, packs, 1}};
  double seconds = 1e9;
  for (int run = 0; run < 10; ++run) {
    const Kokkos::Timer timer;
    Kokkos::parallel_for("rain", policy, step);
    Kokkos::fence();
    seconds = std::min(seconds, timer.seconds());
  }
  const int wrong = count_wrong_values(step);
  std::cout << columns << " columns of " << levels << " levels: " << 1e9 * seconds / columns
            << " ns for each, " << wrong << " wrong values\n";
  return wrong == 0 ? 0 : 1;
}
