#include "families/reduce/exact.hpp"

#include <assay/reduce.hpp>

#include "families/reduce/add_unordered_sum.hpp"
#include "families/reduce/row_data.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::reduce {

/// Terms with full mantissas over 20 decades. The second half cancels the first, but for one term.
struct Spread {
  static constexpr double left_over = 0.1;

  struct Term {
    Index size;

    KOKKOS_FUNCTION double operator()(Index i) const {
      if (2 * i + 1 == size) return left_over;
      const Index pair = 2 * i < size ? i : size - 1 - i;
      const Index exponent = 1023 - 33 + noise(pair, 1, 20) % 67;
      const auto term = Kokkos::bit_cast<double>(exponent << 52 | noise(pair, 0, 52));
      return pair == i ? term : -term;
    }
  };

  Array<double> terms;

  explicit Spread(Index size) : terms(make_array<double>("assay::sum::spread", size, Term{size})) {}
};

/// Terms whose smallest bits lie far below those of the sum: a short table, repeated.
struct Repeating {
  struct Term {
    Array<double> table;
    KOKKOS_FUNCTION double operator()(Index i) const {
      return table(i % static_cast<Index>(table.size()));
    }
  };

  /// A bell curve down to 1e-111, or columns of 72 that hold about 1e-3, a floor of 1e-36, and
  /// zeros.
  static std::vector<double> table_of(bool is_plume) {
    std::vector<double> table(is_plume ? 512 : 7 * 72);
    for (int i = 0; i < std::ssize(table); ++i) {
      const double x = i / 16.0 - 16,
                   about_one = 1 + static_cast<double>(noise(i, 0, 52)) * 0x1p-52;
      table[i] = is_plume      ? std::exp(-x * x)
                 : i % 72 < 24 ? 1e-3 * about_one
                 : i % 72 < 48 ? 1e-36
                               : 0;
    }
    return table;
  }

  Array<double> terms;
  double sum = 0;

  Repeating(Index size, bool is_plume) {
    std::vector<double> table = table_of(is_plume);
    const Array<double> on_device("assay::sum::table", table.size());
    Kokkos::deep_copy(on_device, Kokkos::View<double*, Kokkos::LayoutRight, Kokkos::HostSpace>(
                                     table.data(), table.size()));
    terms = make_array<double>("assay::sum::repeating", size, Term{on_device});
    const auto add_up = [](Index count, bool of_plume) {
      const std::vector<double> values = table_of(of_plume);
      ExactSum<double> period, total;
      for (const double value : values) period += value;
      for (Index i = 0; i < count / std::ssize(values); ++i) total += period;
      for (Index i = 0; i < count % std::ssize(values); ++i) total += values[i];
      return total.value();
    };
    sum = remembered(add_up, size, is_plume);
  }
};

void add_repeating(Family& family, const char* name, bool is_plume) {
  const Index size = usual_size(family, 8, 8);
  auto operation =
      through_memory<Repeating>(name, "double", size, 8 * size, 8 * size, returns(&Repeating::sum));
  operation.inputs = made_from<Repeating>(size, is_plume);
  operation.by_default = false;
  family.add(operation, variant_of(Order::exact, ""),
             [](const Repeating& d) { return assay::sum<Order::exact>(Backend(), d.terms); });
  operation.reference = returns(&Repeating::sum, 1e-9);
  add_unordered_sum(family, operation, &Repeating::terms);
}

void add_wide_terms(Family& family) {
  add_repeating(family, "sum_plume", true);
  add_repeating(family, "sum_floor", false);
  const Index odd_size = usual_size(family, 8, 8) | 1;
  auto spread = through_memory<Spread>("sum_spread", "double", odd_size, 8 * odd_size, 8 * odd_size,
                                       returns(Spread::left_over));
  family.add(spread, variant_of(Order::exact, ""),
             [](const Spread& d) { return assay::sum<Order::exact>(Backend(), d.terms); });
  // A sum that is not exact drops the lowest bits of the smallest terms.
  spread.reference = returns(Spread::left_over, 1e-6);
  add_unordered_sum(family, spread, &Spread::terms);
}

}  // namespace assay::bench::reduce
