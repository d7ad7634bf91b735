#pragma once

// Sums of rows with a thread for each row, or for each part of a long one. This is the tuned path
// of hosts, and of GPUs for matrices whose columns are contiguous.

#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>

namespace assay::detail {

/// Which terms of a matrix are known to be neighbours in memory.
enum class Contiguous { rows, columns, unknown };

/// Sums parts of `part_length` terms, a power of two of blocks, so that they pair up as blocks do.
template <class T, class Rows, class Out>
struct SumParts {
  Rows rows;
  Index part_length;
  Index parts;
  Out out;

  KOKKOS_FUNCTION void operator()(Index task) const {
    const Index row = parts == 1 ? task : task / parts;
    const Index first = (task - row * parts) * part_length;
    out[task] = reproducible_sum<T>(rows[row], first, lesser(first + part_length, rows.length));
  }
};

template <class T, class Out>
struct FoldParts {
  const T* partials;
  Index parts;
  Out out;

  KOKKOS_FUNCTION void operator()(Index row) const {
    PairwiseSum<T> sum;
    for (Index part = 0; part < parts; ++part) sum.add(partials[row * parts + part]);
    out[row] = sum.total();
  }
};

/// A row's additions depend on one another, so a thread takes `Together` rows side by side. They
/// lie far apart, so that each is part of a long stream for a core's prefetcher.
template <class T, int Together, class Rows, class Out>
struct SumSerially {
  Rows rows;
  Out out;
  bool reads_along;

  KOKKOS_FUNCTION void operator()(Index task) const {
    const Index apart = rows.count / Together;
    if (task < apart) return add_up<Together>(task, apart);
    for (Index row = apart * Together; row < rows.count; ++row) add_up<1>(row, 0);
  }

  template <int Count>
  KOKKOS_FUNCTION void add_up(Index first, Index apart) const {
    T sums[Count];
    for (T& sum : sums) sum = zero<T>();
    for (Index start = 0; start < rows.length; start += sum_lanes) {
      if constexpr (Count > 1 && requires { rows[first].read_along(start); }) {
        if (reads_along) {
          for (int i = 0; i < Count; ++i) {
            KOKKOS_IF_ON_HOST((rows[first + i * apart].read_along(start);))
          }
        }
      }
      for (int i = 0; i < Count; ++i) announce(rows[first + i * apart], start);
      const Index stop = lesser(start + sum_lanes, rows.length);
      for (Index k = start; k < stop; ++k) {
        ASSAY_UNROLL
        for (int i = 0; i < Count; ++i)
          add_serially(sums[i], rounded_term<T>(rows[first + i * apart], k));
      }
    }
    for (int i = 0; i < Count; ++i) out[first + i * apart] = sums[i];
  }
};

struct PartialSums;

/// Some microseconds of work for a core. A user's function may take any time.
template <class Term>
inline constexpr Index least_terms_per_thread = is_function<Term> ? sum_block : 16 * sum_block;

template <class T, class Exec, class Rows, class Out>
void sum_rows(const Exec& exec, const Rows& rows, const Out& out) {
  // A GPU needs many more tasks, and so do a host's threads to share few terms.
  const bool has_many = rows.count * rows.length >= Index{exec.concurrency()} * 64 * sum_block;
  const Index part_length = !is_host<Exec> ? sum_block
                            : has_many     ? 16 * sum_block
                                           : least_terms_per_thread<TermOf<Rows>>;
  const Index parts = ceil_div(rows.length, part_length);
  if (parts <= 1) {
    return run_tasks("assay::sum", exec, rows.count,
                     SumParts<T, Rows, Out>{rows, part_length, 1, out});
  }
  const Scratch<PartialSums, Exec> scratch(exec, rows.count * parts * sizeof(T));
  T* const partials = scratch.template as<T>();
  run_tasks("assay::sum", exec, rows.count * parts,
            SumParts<T, Rows, T*>{rows, part_length, parts, partials});
  run_tasks("assay::sum::fold", exec, rows.count, FoldParts<T, Out>{partials, parts, out});
}

template <class T, class Exec, class Rows, class Out>
void sum_rows_serially(const Exec& exec, const Rows& rows, const Out& out) {
  // Enough chains to cover the latency of a core's adder.
  constexpr int together = is_host<Exec> ? 4 : 1;
  // A Zen 5's own prefetcher follows their streams only at times, and in between floats lose 40%.
  // Help costs a tenth where the rows are in a cache, and more where they are shorter than a line.
  const bool reads_along = !prefers_many_streams && rows.length >= sum_lanes / 2 &&
                           rows.count * rows.length >= Index{exec.concurrency()} << 20;
  run_tasks("assay::sum", exec, ceil_div(rows.count, together),
            SumSerially<T, together, Rows, Out>{rows, out, reads_along});
}

}  // namespace assay::detail
