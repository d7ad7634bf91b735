// A ScatterView gathers every contribution, with copies for each thread or with atomics.

#include <Kokkos_ScatterView.hpp>

#include "kokkos/support/property.hpp"

namespace assay::test::container {
namespace {

namespace scatter = Kokkos::Experimental;

template <class Op>
KOKKOS_FUNCTION double scattered(double cell, double term) {
  if (std::is_same_v<Op, scatter::ScatterSum>) return cell + term;
  if (std::is_same_v<Op, scatter::ScatterProd>) return cell * term;
  return std::is_same_v<Op, scatter::ScatterMin> ? Kokkos::min(cell, term)
                                                 : Kokkos::max(cell, term);
}

template <class Scatter, class Op>
struct Contribute {
  Scatter view;
  Index rows;
  const double* terms;

  KOKKOS_FUNCTION void operator()(Index i) const {
    auto access = view.access();
    if constexpr (std::is_same_v<Op,
                                 scatter::ScatterProd>) {  // Its atomic update() does not compile.
      access(i % rows, i / rows % 2) *= terms[i];
    } else {
      access(i % rows, i / rows % 2).update(terms[i]);
    }
  }
};

template <class Exec, class Op, class Layout, class... Strategy>
void check_scatter(Case& c) {
  using Scatter = scatter::ScatterView<double* [2], Layout, Exec, Op, Strategy...>;
  const Index rows = c.between("rows", 1, 500, {1, 3, 100});
  const Index count = c.length("contributions", 20'001);
  const Index rounds = c.one_of("rounds", {1, 2});
  auto terms = random_values<double>(c, count, -50, c.one_of("highest", {50, -10}));
  if (std::is_same_v<Op, scatter::ScatterProd>) {  // Exact in any order.
    for (Index i = 0; i < count; ++i) terms[i] = i < 200 ? 2 : terms[i] < -20 ? -1 : 1;
  }
  std::vector<double> expected = random_values<double>(c, 2 * rows, -30, -20);
  const Array<double> in(c, terms), cells(c, expected);
  Kokkos::View<double* [2], Layout, Exec> target(cells.data(), rows);
  Scatter view(target);
  if (c.flag("create_scatter_view")) view = scatter::create_scatter_view<Op, Strategy...>(target);
  for (Index round = 0; round < rounds; ++round) {
    if (round > 0) view.reset_except(target);
    Kokkos::parallel_for("assay::test::scatter", Range<Exec>(0, count),
                         Contribute<Scatter, Op>{view, rows, in.data()});
    round == 0 ? view.contribute_into(target) : scatter::contribute(target, view);
    for (Index i = 0; i < count; ++i) {
      double& cell = expected[i % rows * target.stride(0) + i / rows % 2 * target.stride(1)];
      cell = scattered<Op>(cell, terms[i]);
    }
  }
  expect_equal("the cells", cells.read(), expected);
}

ASSAY_TEST_SUITE(KokkosContainerScatterView, Backends);

ASSAY_PROPERTY(KokkosContainerScatterView, GathersEveryContribution, 250) {
  using Left = Kokkos::LayoutLeft;
  using Right = Kokkos::LayoutRight;
  go_on_with(c, "operation",
             {{"sum", check_scatter<Exec, scatter::ScatterSum, Right>},
              {"sum_atomic", check_scatter<Exec, scatter::ScatterSum, Right,
                                           scatter::ScatterNonDuplicated, scatter::ScatterAtomic>},
              {"product_left", check_scatter<Exec, scatter::ScatterProd, Left>},
              {"min", check_scatter<Exec, scatter::ScatterMin, Right>},
              {"max_left", check_scatter<Exec, scatter::ScatterMax, Left>}});
}

}  // namespace
}  // namespace assay::test::container
