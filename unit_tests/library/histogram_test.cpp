// Histograms, against a loop.

#include <assay/histogram.hpp>

#include "search.hpp"

namespace assay::test {
namespace {

/// Two samples share each bin. Those below zero have none.
struct Halved {
  template <class T>
  KOKKOS_FUNCTION auto operator()(T sample) const {
    return static_cast<std::conditional_t<std::is_integral_v<T>, T, int>>(sample) >> 1;
  }
};

/// The bins are few, fill a team's scratch memory, or are too many for it.
struct DrawnSamples {
  Index bins, size;
  Wholes samples, weights;

  explicit DrawnSamples(Case& c)
      : bins(c.between("bins", 1, 1 << 20, {2, 1, 256, 1025, 8193, 50'000, 70'000, 1 << 20})),
        size(c.length("size", 200'001)) {
    const std::string_view spread =
        c.word("spread", {"even", "one_bin", "runs", "skewed", "beyond"});
    for (Index i = 0; i < size; ++i) {
      Index sample = spread == "one_bin" ? 2 * bins - 1 : c.random_below(2 * bins);
      if (spread == "runs" && i % 5000 != 0) sample = static_cast<Index>(samples.back());
      if (spread == "skewed") sample >>= c.random_below(20);
      if (spread == "beyond") sample = 3 * sample - 2 * bins;
      samples.push_back(sample);
      weights.push_back(c.random_below(200) - 100);
    }
  }

  [[nodiscard]] Wholes model(bool has_weights) const {
    Wholes totals(bins);
    for (Index i = 0; i < size; ++i) {
      if (samples[i] >= 0 && samples[i] / 2 < bins)
        totals[samples[i] / 2] += has_weights ? weights[i] : 1;
    }
    return totals;
  }
};

/// `Weight` is void for none.
template <class Exec, class Sample, class Weight, class Count>
void count_samples(Case& c) {
  const DrawnSamples drawn(c);
  const Wholes model = drawn.model(!std::is_void_v<Weight>);
  bool fits = true;
  if constexpr (std::is_integral_v<Count>) fits = Limits::of<Count>().hold(model);
  if (!fits && !detail::is_host<Exec>) Case::discard();  // A GPU refuses by ending the process.
  const auto samples = wholes_on_device<Exec, Sample>(drawn.samples);
  const auto counts = to_device<Exec>(std::vector<Count>(drawn.bins, 7));
  const auto call = [&] {
    if constexpr (std::is_void_v<Weight>) {
      histogram(Exec(), samples, counts, Halved());
    } else {
      histogram(Exec(), samples, counts, Halved(), wholes_on_device<Exec, Weight>(drawn.weights));
    }
  };
  const bool refused = is_refused(call, "does not fit");
  Case::expect(refused != fits, refused ? "it was refused" : "it was accepted");
  if (fits) expect_converted(to_host(counts), model);
}

/// The kernel of HIP and SYCL, on any backend.
template <class Exec>
void count_in_teams(Case& c) {
  const DrawnSamples drawn(c);
  const auto samples = wholes_on_device<Exec, int>(drawn.samples);
  const auto counts = to_device<Exec>(std::vector<std::uint64_t>(drawn.bins, 7));
  const detail::HistogramProblem<const int*, Halved, detail::Ones> problem{
      samples.data(), {}, {}, drawn.size, static_cast<std::uint32_t>(drawn.bins)};
  detail::GpuKernels::histogram(Exec(), problem, counts.data());
  expect_converted(to_host(counts), drawn.model(false));
}

ASSAY_TEST_SUITE(Histograms, Backends);

TYPED_TEST(Histograms, CountEachSampleInItsBin) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(c, {{"int", count_samples<Exec, int, void, int>},
                           {"int64_into_uint16", count_samples<Exec, Index, void, std::uint16_t>},
                           {"real_weights", count_samples<Exec, double, float, double>},
                           {"integer_weights", count_samples<Exec, int, std::int8_t, Index>},
                           {"in_teams", count_in_teams<Exec>}});
      },
      120);
}

TYPED_TEST(Histograms, TakeAnyLayoutAndNoBinWrapsRound) {
  using Exec = TypeParam;
  constexpr Index beyond = (Index{1} << 32) + 1;
  const auto memory = to_device<Exec>(std::vector<Index>{0, 2, 1, 2, beyond, 1, -1, 2, 1});
  const ViewOn<Index**, Exec, Kokkos::LayoutLeft> matrix(memory.data(), 3, 3);
  const ViewOn<float**, Exec> table("assay::test::table", 3, 2);
  histogram(Exec(), Kokkos::subview(matrix, Kokkos::pair(0, 2), Kokkos::ALL),
            Kokkos::subview(table, Kokkos::ALL, 1));
  EXPECT_THAT(table, Holds<float>({0, 1, 0, 0, 0, 3}));
  const auto samples = to_device<Exec>(std::vector(3, 0));
  EXPECT_REFUSED(histogram(Exec(), samples, to_device<Exec>(std::vector<Index>(2)), Halved(),
                           to_device<Exec>(std::vector<std::int8_t>(4))),
                 "assay::histogram needs views of the same shape");
}

}  // namespace
}  // namespace assay::test
