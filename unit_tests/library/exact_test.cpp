#include <assay/reduce.hpp>
#include <assay/team_reduce.hpp>

#include <algorithm>
#include <limits>
#include <random>

#include "support/exact_model.hpp"
#include "support/models.hpp"
#include "support/team_results.hpp"

namespace assay::test {
namespace {

/// Terms with full mantissas whose exponents lie within `spread` above a random one, subnormals and
/// the largest too. In every other draw most of them cancel.
template <class T>
std::vector<T> spread_terms(std::mt19937_64& random, Index count, int spread) {
  using Limits = std::numeric_limits<T>;
  constexpr int lowest = Limits::min_exponent - Limits::digits;
  spread = std::min(spread, Limits::max_exponent - lowest);
  const int room = Limits::max_exponent - lowest - spread;
  const int first =
      lowest + std::clamp(static_cast<int>(random() % (2 * room + 1)) - room / 2, 0, room);
  const bool cancels = random() % 2 == 0;
  std::vector<T> terms;
  while (std::ssize(terms) < count) {
    const auto mantissa = static_cast<T>(random() >> (64 - Limits::digits));
    const T term =
        std::ldexp(mantissa, first + static_cast<int>(random() % (spread + 1)) - Limits::digits);
    terms.push_back(random() % 3 == 0 ? -term : term);
    if (cancels && random() % 50 != 0) terms.push_back(-terms.back());
  }
  std::ranges::shuffle(terms, random);
  return terms;
}

/// The kernel of GPUs, on any backend.
template <class Exec, class T>
T sum_as_on_a_gpu(const ViewOn<T*, Exec>& terms) {
  using Term = detail::ElementTerm<T, const T*>;
  const ViewOn<T*, Exec> out("assay::test::sum", 1);
  detail::sum_rows_exactly<T>(Exec(), detail::OneRow<Term>{{terms.data()}, std::ssize(terms)},
                              out.data());
  return to_host(out)[0];
}

/// In an accumulator, in both kernels, and as two parts that are merged word by word.
template <class Exec, class T>
std::vector<T> summed_in_every_way(const std::vector<T>& terms) {
  ExactSum<T> one_by_one;
  for (const T term : terms) one_by_one += term;
  const auto view = to_device<Exec>(terms);
  const std::size_t cut = terms.size() / 3;
  ExactSum<T> merged = exact_sum(Exec(), subview_at<0>(view, Kokkos::pair{std::size_t{0}, cut}));
  const ExactSum<T> rest = exact_sum(Exec(), subview_at<0>(view, Kokkos::pair{cut, terms.size()}));
  for (int word = 0; word < merged.word_count; ++word) merged.words[word] += rest.words[word];
  return {one_by_one.value(), sum<Order::exact>(Exec(), view), sum_as_on_a_gpu<Exec, T>(view),
          merged.value()};
}

ASSAY_TEST_SUITE(Exact, BackendsAndReals);

TYPED_TEST(Exact, IsTheTrueSumRoundedOnceAtAnySpread) {
  using T = typename TypeParam::T;
  std::mt19937_64 random(1);
  for (const int spread : {0, 20, 40, 66, 80, 130, 3000}) {
    for (const Index count : {1, 2, 7, 9, 600, 1024, 1031, 5000, 40'000}) {
      for (int draw = 0; draw < (count > 5000 ? 1 : 4); ++draw) {
        const std::vector<T> terms = spread_terms<T>(random, count, spread);
        ASSERT_THAT(summed_in_every_way<typename TypeParam::Exec>(terms),
                    Holds(std::vector(4, exact_model(terms))))
            << count << " terms over " << spread << " bits, draw " << draw;
      }
    }
  }
}

TYPED_TEST(Exact, RoundsTiesToEvenAndKnowsItsLimits) {
  using T = typename TypeParam::T;
  using Limits = std::numeric_limits<T>;
  const T half = Limits::epsilon() / 2;
  const T big = Limits::max();
  const T half_of_last = std::ldexp(half, Limits::max_exponent - 1);
  const T tiny = Limits::denorm_min();
  const T infinity = Limits::infinity();
  const T nan = Limits::quiet_NaN();
  const std::vector<std::pair<std::vector<T>, T>> cases{
      {{}, 0},
      {{-T{0}}, 0},
      {{1, half}, 1},
      {{1, half, tiny}, 1 + 2 * half},
      {{1 + 2 * half, half}, 1 + 4 * half},
      {{-1, -half, tiny}, -1},
      {{big, 1, -big}, 1},
      {{big, big, -big}, big},
      {{big, half_of_last}, infinity},
      {{big, half_of_last, -tiny}, big},
      {{-big, -big}, -infinity},
      {{tiny, tiny, tiny}, 3 * tiny},
      {{Limits::min(), -tiny}, Limits::min() - tiny},
      {{infinity, -big, -big}, infinity},
      {{infinity, -infinity}, nan},
      {{1, nan}, nan}};
  for (const auto& [few, expected] : cases) {
    // Alone, and among enough zeros for the fast paths.
    std::vector<T> many(3000, 0);
    for (std::size_t k = 0; k < few.size(); ++k) many[100 + 900 * k] = few[k];
    for (const std::vector<T>& terms : {few, many}) {
      EXPECT_THAT(summed_in_every_way<typename TypeParam::Exec>(terms),
                  Holds(std::vector(4, expected)))
          << testing::PrintToString(few) << " in " << terms.size();
    }
  }
}

TYPED_TEST(Exact, FillsItsLevelsToTheBrim) {
  using T = typename TypeParam::T;
  for (const T sign : {T{1}, T{-1}}) {
    // The bound has slack above the first terms, which the later ones use up.
    for (const T later : {T{8}, T{16}, T{256}, T{512}}) {
      std::vector<T> terms(20'000, sign * std::nextafter(later, T{0}));
      std::fill_n(terms.begin(), 256, sign);
      EXPECT_THAT(summed_in_every_way<typename TypeParam::Exec>(terms),
                  Holds(std::vector(4, exact_model(terms))));
    }
  }
}

/// So many terms that a GPU first drops the smallest, which here decide the rounding or don't.
TYPED_TEST(Exact, KnowsWhenItsSmallestTermsMatter) {
  using T = typename TypeParam::T;
  const T half = std::numeric_limits<T>::epsilon() / 2, tiny = std::numeric_limits<T>::denorm_min();
  for (const T beside_one : {T{0}, half, -T{1}}) {
    for (const T floor : {tiny, -tiny, T{1e-36F}}) {
      // The floor is in every strand, and the large terms in its first round.
      std::vector<T> terms(50'000, floor);
      for (int k = 0; k < 50'000; k += 8192) std::fill_n(terms.begin() + k, 64, 0x1p20F);
      for (int k = 0; k < 50'000; k += 8192) std::fill_n(terms.begin() + k + 32, 32, -0x1p20F);
      terms[70] = 1;
      terms[71] = beside_one;
      EXPECT_THAT(summed_in_every_way<typename TypeParam::Exec>(terms),
                  Holds(std::vector(4, exact_model(terms))))
          << beside_one << " over a floor of " << floor;
    }
  }
}

TEST(ExactSum, CarriesBeforeItsWordsCouldOverflow) {
  static_assert(std::is_trivially_copyable_v<ExactSum<double>>);
  ExactSum<double> doubled;
  doubled += -0.1;
  for (int times = 0; times < 62; ++times) doubled += ExactSum(doubled);
  EXPECT_EQ(doubled.value(), -0.1 * 0x1p62);
}

template <class Exec, class T>
struct ExactRow {
  ViewOn<T**, Exec> matrix;

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    return view_reduce<Order::exact>(team, 0, matrix.extent(1),
                                     assay::subview(matrix, team.league_rank()));
  }
};

TYPED_TEST(Exact, ServesRowsTeamsAndProducts) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  std::mt19937_64 random(2);
  for (const auto& [rows, length] :
       {std::pair{40, 73}, {300, 5}, {100, 33}, {3, 20'000}, {70, 600}}) {
    std::vector<T> terms = spread_terms<T>(random, Index{rows} * length, 66);
    const std::vector<T> expected = tabulate<T>(rows, [&, width = length](Index row) {
      return exact_model(
          std::vector(terms.begin() + row * width, terms.begin() + (row + 1) * width));
    });
    const auto memory = to_device<Exec>(terms);
    const ViewOn<T**, Exec> matrix(memory.data(), rows, length);
    const ViewOn<T*, Exec> out("assay::test::out", rows);
    row_sums<Order::exact>(Exec(), matrix, out);
    EXPECT_THAT(out, Holds(expected));
    const ViewOn<T**, Exec, Kokkos::LayoutLeft> left("assay::test::left", rows, length);
    Kokkos::deep_copy(left, matrix);
    Kokkos::deep_copy(out, -1);
    row_sums<Order::exact>(Exec(), left, out);
    EXPECT_THAT(out, Holds(expected));
    expect_in_every_thread<Exec>(expected, ExactRow<Exec, T>{matrix});
  }
  const auto a = rough_values<T>(5000, 1), b = rough_values<T>(5000, 2);
  EXPECT_EQ(dot<Order::exact>(Exec(), to_device<Exec>(a), to_device<Exec>(b)),
            exact_model(products(a, b)));
}

}  // namespace
}  // namespace assay::test
