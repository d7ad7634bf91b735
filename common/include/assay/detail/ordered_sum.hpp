#pragma once

// Order::reproducible and Order::serial for sums, as one thread computes them.

#include <assay/detail/cpu_vector.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/operations.hpp>

namespace assay::detail {

// Terms are cut into blocks. In a block, lane j adds terms j, j + 32, ... from left to right; the
// lanes are then folded in halves. Neighbouring blocks are added in pairs, then pairs of pairs.
// Every sum starts at +0 and so is never -0, which makes padding with zeros exact.
// These two numbers define the order: to change one changes users' results.
inline constexpr int sum_lanes = 32;
inline constexpr int sum_block = 1024;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T zero() {
  if constexpr (requires { T::of_no_terms(); }) {
    return T::of_no_terms();
  } else {
    return T(0);
  }
}

/// Whether terms come from a user's function, which must be called exactly once for each.
template <class Term>
inline constexpr bool is_function = requires { requires Term::is_function; };

/// Whether it takes divisions to find a term from its number.
template <class Term>
inline constexpr bool is_computed = requires { requires Term::is_computed; };

/// Whether terms come straight from memory, so that they hold no product that could be fused.
template <class Term>
inline constexpr bool is_stored = requires { typename Term::Stored; };

/// Whether a CPU can fetch several terms at once, each rounded, with `term.vector_at(k)`.
template <class Term>
inline constexpr bool has_vectors = requires { requires Term::is_contiguous; };

/// How many neighbouring terms come from one evaluation of a pack.
template <class Term>
inline constexpr int terms_per_pack = 1;
template <class Term>
  requires requires { Term::pack_lanes; }
inline constexpr int terms_per_pack<Term> = Term::pack_lanes;

/// Term `k`, rounded on its own.
template <class T, class Term>
KOKKOS_FORCEINLINE_FUNCTION T rounded_term(const Term& term, Index k) {
  T value = term(k);
  if constexpr (!is_stored<Term>) keep_rounded(value);
  return value;
}

/// Tells a term that can fetch ahead that the next sum_lanes terms from `k` on are being read.
template <class Term>
KOKKOS_FORCEINLINE_FUNCTION void announce([[maybe_unused]] const Term& term,
                                          [[maybe_unused]] Index k) {
  if constexpr (requires { term.read_ahead(k); }) term.read_ahead(k);
}

/// Whether `term.copy(first, count, to)` fetches many terms faster than one by one. For hosts only.
template <class Term>
inline constexpr bool copies_terms = requires { requires Term::is_copied; };

/// Stores `count` terms from `first` on, each rounded. For host code only.
template <class T, class Term>
void compute_terms(const Term& term, Index first, int count, T* to) {
  if constexpr (copies_terms<Term>) {
    term.copy(first, count, to);
  } else {
    for (int k = 0; k < count; ++k) to[k] = term(first + k);
  }
  asm("" : : "r"(to) : "memory");
}

/// Terms that compute_terms has stored.
template <class T>
struct StoredTerms {
  using Stored = void;
  static constexpr bool is_contiguous = has_vector<T>;
  const T* elements;

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return elements[k]; }
  [[nodiscard]] auto vector_at(Index k) const { return load_vector(elements + k); }
};

/// Adds the upper half of the first `Count` lanes to the lower half until one is left.
template <int Count, class T>
KOKKOS_FORCEINLINE_FUNCTION T fold_halves(T* lanes) {
  if constexpr (Count == 1) {
    return lanes[0];
  } else {
    for (int j = 0; j < Count / 2; ++j) add_to(lanes[j], lanes[j + Count / 2]);
    return fold_halves<Count / 2>(lanes);
  }
}

/// Adds `Count` values, a power of two, in pairs, then pairs of pairs.
template <int Count, class T>
KOKKOS_FORCEINLINE_FUNCTION T fold_pairs(const T* values) {
  if constexpr (Count == 1) {
    return *values;
  } else {
    return added(fold_pairs<Count / 2>(values), fold_pairs<Count / 2>(values + Count / 2));
  }
}

/// Where to put one of `Count` values, a power of two, so that to add them in pairs is to fold them
/// in halves.
template <int Count>
KOKKOS_FORCEINLINE_FUNCTION int with_bits_reversed(int place) {
  int reversed = 0;
  for (int bit = 1; bit < Count; bit *= 2) reversed = 2 * reversed + place / bit % 2;
  return reversed;
}

/// Adds a stream of values in pairs, then pairs of pairs, in the manner of a binary counter.
template <class T>
class PairwiseSum {
 public:
  KOKKOS_FUNCTION void add(T value) {
    for (Index carries = count_++; carries % 2 == 1; carries /= 2) {
      value = added(pending_[--depth_], value);
    }
    pending_[depth_++] = value;
  }

  [[nodiscard]] KOKKOS_FUNCTION T total() const {
    T sum = zero<T>();
    for (int level = depth_ - 1; level >= 0; --level) sum = added(pending_[level], sum);
    return sum;
  }

 private:
  static constexpr int max_depth = 40;  // 2^40 blocks hold more terms than any memory.

  T pending_[max_depth];
  Index count_ = 0;
  int depth_ = 0;
};

/// Adds `count` terms from `first` on, one to each lane.
template <class T, class Term>
KOKKOS_FORCEINLINE_FUNCTION void add_to_lanes(T* lanes, const Term& term, Index first, int count) {
  announce(term, first);
  if constexpr (is_stored<Term>) {
    for (int j = 0; j < count; ++j) add_to(lanes[j], term(first + j));
  } else {
    // Rounded all at once, which leaves both loops free to be vectorized.
    T terms[sum_lanes];
    for (int j = 0; j < count; ++j) terms[j] = term(first + j);
    keep_rounded(terms, count);
    for (int j = 0; j < count; ++j) add_to(lanes[j], terms[j]);
  }
}

/// block_sum with the lanes in a CPU's registers, which constant indices alone allow. With the
/// lanes in memory, a short row takes twice as long to add up as to fetch.
template <class T, class Term>
T block_sum_in_vectors(const Term& term, Index first, int count) {
  using Vector = CpuVector<T>;
  constexpr int width = vector_lanes<T>;
  constexpr int vectors = sum_lanes / width;
  Vector lanes[vectors];
  ASSAY_UNROLL
  for (int v = 0; v < vectors; ++v) lanes[v] = Vector();
  for (; count >= sum_lanes; count -= sum_lanes, first += sum_lanes) {
    announce(term, first);
    ASSAY_UNROLL
    for (int v = 0; v < vectors; ++v) lanes[v] += term.vector_at(first + Index{v} * width);
  }
  if (count > 0) {
    announce(term, first);
    const int whole = count / width;
    Vector last = Vector();
    ASSAY_UNROLL
    for (int j = 0; j < width - 1; ++j) {
      if (j < count % width) last[j] = rounded_term<T>(term, first + Index{whole} * width + j);
    }
    ASSAY_UNROLL
    for (int v = 0; v < vectors; ++v) {
      lanes[v] += v < whole ? term.vector_at(first + Index{v} * width) : last;
      if (v == whole) break;
    }
  }
  const Vector folded = fold_vectors<vectors>(lanes);
  T scalars[width];
  for (int j = 0; j < width; ++j) scalars[j] = folded[j];
  return fold_halves<width>(scalars);
}

template <class T, class Term>
KOKKOS_INLINE_FUNCTION T block_sum(const Term& term, Index first, int count);

template <class T, class Term>
T block_sum_of_copies(const Term& term, Index first, int count) {
  T terms[sum_block];
  compute_terms(term, first, count, terms);
  return block_sum<T>(StoredTerms<T>{terms}, 0, count);
}

/// The sum of the `count` terms from `first` on, at most one block of them.
template <class T, class Term>
KOKKOS_INLINE_FUNCTION T block_sum(const Term& term, Index first, int count) {
  if constexpr (copies_terms<Term>) {
    KOKKOS_IF_ON_HOST((return block_sum_of_copies<T>(term, first, count);))
  } else if constexpr (has_vectors<Term>) {
    KOKKOS_IF_ON_HOST((return block_sum_in_vectors<T>(term, first, count);))
  }
  T lanes[sum_lanes];
  for (T& lane : lanes) lane = zero<T>();
  int done = 0;
  for (; done + sum_lanes <= count; done += sum_lanes) {
    add_to_lanes(lanes, term, first + done, sum_lanes);
  }
  if (done < count) add_to_lanes(lanes, term, first + done, count % sum_lanes);
  return fold_halves<sum_lanes>(lanes);
}

template <class T, class Term>
KOKKOS_INLINE_FUNCTION T reproducible_sum(const Term& term, Index begin, Index end) {
  PairwiseSum<T> blocks;
  for (Index first = begin; first < end; first += sum_block) {
    const T sum = block_sum<T>(term, first, static_cast<int>(lesser(end - first, sum_block)));
    if (end - begin <= sum_block) return sum;
    blocks.add(sum);
  }
  return blocks.total();
}

/// One step of a left-to-right sum.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void add_serially(T& sum, const T& term) {
  add_to(sum, term);
#ifdef __SYCL_DEVICE_ONLY__
  keep_rounded(sum);  // Intel's runtime for CPUs regroups a plain loop's sum, whatever the flags.
#endif
}

template <class T, class Term>
KOKKOS_INLINE_FUNCTION T serial_sum_onto(T sum, const Term& term, Index begin, Index end) {
  for (Index k = begin; k < end; ++k) add_serially(sum, rounded_term<T>(term, k));
  return sum;
}

template <class T, class Term>
KOKKOS_INLINE_FUNCTION T serial_sum(const Term& term, Index begin, Index end) {
  return serial_sum_onto(zero<T>(), term, begin, end);
}

}  // namespace assay::detail
