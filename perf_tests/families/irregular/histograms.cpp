#include "families/irregular/histograms.hpp"

#include <Kokkos_ScatterView.hpp>
#include <assay/histogram.hpp>

#include <algorithm>
#include <vector>

#include "families/add_native.hpp"
#include "families/remembered.hpp"
#include "families/usual_size.hpp"
#include "native/algorithms.hpp"

namespace assay::bench::irregular {

/// At random in so many of the last bins.
struct Sample {
  int bins, used_bins;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return bins - 1 - (noise(i, 0, 32) * used_bins >> 32);
  }
};

/// With weights, each counts twice.
template <bool HasWeights>
struct Samples {
  struct Two {
    KOKKOS_FUNCTION double operator()(Index /*i*/) const { return 2; }
  };
  using Count = std::conditional_t<HasWeights, double, int>;

  Array<int> samples;
  Array<double> weights;
  Array<Count> bins;
  Kokkos::View<Index*, Kokkos::SharedHostPinnedSpace> expected{"assay::histogram::expected",
                                                               bins.size()};

  Samples(Index size, int bin_count, int used_bins)
      : samples(make_array<int>("assay::histogram::samples", size, Sample{bin_count, used_bins})),
        weights(make_array<double>("assay::histogram::weights", HasWeights ? size : 0, Two())),
        bins(make_array<Count>("assay::histogram::bins", bin_count, Poison<Count>())) {
    Kokkos::fence("assay::histogram");
    const auto count = [](Index length, int all, int used) {
      std::vector<Index> counts(all);
      for (Index i = 0; i < length; ++i) counts[Sample{all, used}(i)] += HasWeights ? 2 : 1;
      return counts;
    };
    std::ranges::copy(remembered(count, size, bin_count, used_bins), expected.data());
  }

  static Operation<Samples> operation(Family& family, const std::string& name, int bin_count,
                                      int used_bins) {
    constexpr Index bytes = HasWeights ? 12 : 4;
    const Index size = usual_size(family, bytes, bytes);
    auto histogram = through_memory<Samples>(name.c_str(), "int", size, bytes * size, bytes * size,
                                             writes(&Samples::bins, &Samples::expected));
    histogram.inputs = made_from<Samples>(size, bin_count, used_bins);
    histogram.by_default = name == "histogram";
    return histogram;
  }
};

using Counting = Samples<false>;

void count_with_atomics(const Counting& d) {
  const Array<int> samples = d.samples;
  const Array<int> bins = d.bins;
  Kokkos::deep_copy(Backend(), bins, 0);
  Kokkos::parallel_for(
      "assay::histogram::atomics", Kokkos::RangePolicy<Backend>(0, samples.size()),
      KOKKOS_LAMBDA(Index i) { Kokkos::atomic_inc(&bins(samples(i))); });
}

/// On a host, the threads' copies of the bins fill a page or so, and in about one page of 14 they
/// are a fifth slower. So each batch of samples has copies of its own, in another place.
void count_in_scatter_views(const Array<int>& samples, Array<int> bins) {
  const Index size = std::ssize(samples);
  const Index batch = on_host ? Index{Backend().concurrency()} << 19 : size;
  Kokkos::deep_copy(Backend(), bins, 0);
  std::vector<Kokkos::Experimental::ScatterView<int*, Kokkos::LayoutRight, Backend>> places;
  for (Index first = 0; first < size; first += batch) {
    const auto counts = places.emplace_back(bins);
    Kokkos::parallel_for(
        "assay::histogram::scatter_view",
        Kokkos::RangePolicy<Backend>(first, std::min(first + batch, size)),
        KOKKOS_LAMBDA(Index i) { counts.access()(samples(i)) += 1; });
    Kokkos::Experimental::contribute(bins, counts);
  }
}

void add_native_and_tuned(Family& family, const Operation<Counting>& histogram) {
  add_native(family, histogram, [](auto& peers, const Counting& d) {
    native::histogram(peers, d.samples.data(), std::ssize(d.samples), d.bins.data(),
                      d.bins.extent_int(0));
  });
  family.add(histogram, variants::tuned("assay::histogram"),
             [](const Counting& d) { assay::histogram(Backend(), d.samples, d.bins); });
}

void add_histograms(Family& family) {
  const auto usual = Counting::operation(family, "histogram", 256, 256);
  Operation<Counting> contended = usual;
  contended.drift = 0.15;  // As for the atomic family's rows on a few addresses.
  contended.takes_long = contended.measures_neighbours = on_host;
  family.add(contended, variants::kokkos(), count_with_atomics);
  add_native_and_tuned(family, usual);
  // On a GPU, a ScatterView makes the same atomic additions.
  family.add(on_host ? usual : contended, {"scatter_view", Role::other},
             [](const Counting& d) { count_in_scatter_views(d.samples, d.bins); });

  for (const int bins : {2, 256, 5000, 50'000, 100'000, 1'000'000}) {
    const std::string name = "histogram_" + std::to_string(bins);
    if (bins != 256) add_native_and_tuned(family, Counting::operation(family, name, bins, bins));
    add_native_and_tuned(family, Counting::operation(family, name + "_in_one", bins, 1));
  }
  add_native_and_tuned(family,
                       Counting::operation(family, "histogram_1000000_in_ten", 1'000'000, 10));
  family.add(Samples<true>::operation(family, "histogram_weighted", 256, 256),
             variants::tuned("assay::histogram"), [](const Samples<true>& d) {
               assay::histogram(Backend(), d.samples, d.bins, {}, d.weights);
             });
}

}  // namespace assay::bench::irregular
