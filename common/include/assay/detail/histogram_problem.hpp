#pragma once

// What every implementation of a histogram is given, and the one of hosts, which runs anywhere.
// There each thread counts in bins of its own, and those are then added up.

#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>

#include <algorithm>

namespace assay::detail {

/// The weights of a histogram that only counts.
struct Ones {
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t operator[](Index /*k*/) const { return 1; }
};

template <class Samples, class BinOf, class Weights>
struct HistogramProblem {
  using Sample = std::remove_cvref_t<decltype(std::declval<Samples>()[0])>;
  using Weight = std::remove_cvref_t<decltype(std::declval<Weights>()[0])>;
  /// What a bin is added up in. Integers have no sign, which makes their overflow harmless.
  using Total = std::conditional_t<Integer<Weight>, std::uint64_t, double>;
  /// The same for the share of one thread or team, which has fewer than `most_per_share` samples.
  using Partial = std::conditional_t<std::is_same_v<Weights, Ones>, std::uint32_t, Total>;
  static constexpr Index most_per_share = Index{1} << 31;

  Samples samples;
  BinOf bin_of;
  Weights weights;
  Index size;
  std::uint32_t bins;

  /// It is `bins` or more for a sample that is not counted.
  KOKKOS_FORCEINLINE_FUNCTION auto bin(const Sample& sample) const {
    const auto number = bin_of(sample);
    static_assert(Integer<std::remove_const_t<decltype(number)>>,
                  "assay::histogram needs a function that gives a sample's bin as an integer. A "
                  "cast rounds towards zero, so take Kokkos::floor of a real number first.");
    return static_cast<std::conditional_t<sizeof(number) == 8, std::uint64_t, std::uint32_t>>(
        number);
  }

  KOKKOS_FORCEINLINE_FUNCTION Partial weight(Index k) const {
    return converted<Partial>(weights[k]);
  }
};

/// A share has `Copies` of the bins and uses them in turn, so that a run of samples in one bin is
/// no single chain of loads and stores.
template <int Copies, class Problem, class Partial = typename Problem::Partial>
KOKKOS_FUNCTION void count_share(const Problem problem, Index begin, Index end,
                                 Partial* __restrict__ own) {
  constexpr int step = 16;
  const auto count = [&](Index k, int copy) {
    const auto bin = problem.bin(problem.samples[k]);
    if (__builtin_expect(bin < problem.bins, 1))
      own[Index(bin) * Copies + copy] += problem.weight(k);
  };
  for (; begin + step <= end; begin += step) {
    read_ahead_of(problem.samples, begin);
    ASSAY_UNROLL
    for (int i = 0; i < step; ++i) count(begin + i, i % Copies);
  }
  for (; begin < end; ++begin) count(begin, 0);
}

/// For bins that are too many to copy. Where several stretches in a row start in one bin, that bin
/// is added up in a register.
template <class Problem, class Partial = typename Problem::Partial>
KOKKOS_FUNCTION void count_share_in_one_copy(const Problem problem, Index begin, Index end,
                                             Partial* __restrict__ own) {
  constexpr Index stretch = 1 + 512, stretches_of_a_run = 8;
  decltype(problem.bin(problem.samples[0])) usual = 0;
  for (Index streak = 0; begin < end; begin += stretch) {
    const Index stop = lesser(begin + stretch, end);
    const auto first = problem.bin(problem.samples[begin]);
    streak = first == usual ? streak + 1 : 1;
    usual = first;
    Partial of_usual = problem.weight(begin);
    if (streak < stretches_of_a_run) {
      count_share<1>(problem, begin + 1, stop, own);
    } else {
      for (Index k = begin + 1; k < stop; ++k) {
        if (const auto bin = problem.bin(problem.samples[k]); bin == usual) {
          of_usual += problem.weight(k);
        } else if (bin < problem.bins) {
          own[bin] += problem.weight(k);
        }
      }
    }
    if (usual < problem.bins) own[usual] += of_usual;
  }
}

template <class Problem, class Partial = typename Problem::Partial>
struct SharesOfBins {
  static constexpr int most_copies = 4;
  /// With more, the copies would outgrow the L1 cache.
  static constexpr Index most_copied_bins = 4096 / sizeof(Partial);

  Problem problem;
  Index shares;
  Partial* partials = nullptr;
  int copies = problem.bins <= most_copied_bins ? most_copies : 1;
  /// No two shares have a cache line in common, nor two that are fetched as a pair.
  Index pitch = round_up(Index{problem.bins} * copies, 32) + 32;

  KOKKOS_FUNCTION void operator()(Index share) const {
    Partial* const own = partials + share * pitch;
    for (Index i = 0; i < pitch; ++i) own[i] = 0;
    const Index length = ceil_div(problem.size, shares);
    const Index begin = lesser(share * length, problem.size);
    const Index end = lesser(begin + length, problem.size);
    if (copies == 1) {
      count_share_in_one_copy(problem, begin, end, own);
    } else {
      count_share<most_copies>(problem, begin, end, own);
    }
  }
};

template <class Problem, class Out>
struct AddUpShares {
  static constexpr Index bins_per_task = 4096;

  SharesOfBins<Problem> counted;
  Out out;

  KOKKOS_FUNCTION void operator()(Index task) const {
    const Index end = lesser((task + 1) * bins_per_task, counted.problem.bins);
    for (Index bin = task * bins_per_task; bin < end; ++bin) {
      typename Problem::Total total = 0;
      for (Index share = 0; share < counted.shares; ++share) {
        for (int copy = 0; copy < counted.copies; ++copy)
          total += counted.partials[share * counted.pitch + bin * counted.copies + copy];
      }
      out[bin] = total;
    }
  }
};

struct BinsOfShares;

template <class Exec, class Problem, class Out>
void count_in_shares(const Exec& exec, const Problem& problem, const Out& out) {
  // A share must be worth a thread's waking, and the clearing of its bins.
  const Index least_samples = std::max<Index>(problem.bins, 8192);
  SharesOfBins<Problem> count{problem,
                              std::max(lesser(problem.size / least_samples, exec.concurrency()),
                                       problem.size / Problem::most_per_share + 1)};
  const Scratch<BinsOfShares, Exec> scratch(exec,
                                            count.shares * count.pitch * sizeof(*count.partials));
  count.partials = scratch.template as<typename Problem::Partial>();
  run_tasks("assay::histogram", exec, count.shares, count);
  using Add = AddUpShares<Problem, Out>;
  run_tasks("assay::histogram::add", exec, ceil_div(problem.bins, Add::bins_per_task),
            Add{count, out});
}

}  // namespace assay::detail
