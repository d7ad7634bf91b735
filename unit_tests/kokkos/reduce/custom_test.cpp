// Reductions that users define: their own types, their own init, join and final, arrays, and
// several results at once.

#include "kokkos/reduce/loops.hpp"
#include "kokkos/support/bundle.hpp"

namespace assay::test::reduce {
namespace {

template <class Value>
struct AddBundles {
  using value_type = Value;
  KOKKOS_FUNCTION void operator()(Index i, Value& sum) const { sum += Value::of(i); }
};

/// Runs `reduce_into` with a result in the host's memory or in the backend's, and returns it.
template <class Exec, class T, class Function>
T result_of(Case& c, const AnyLoop& loop, const T& poison, const Function& reduce_into) {
  T result = poison;
  if (c.word("result", {"scalar", "view"}) == "scalar") {
    reduce_into(result);
    return result;
  }
  c.known_defect("empty-mdrange-reduction", loop.is_empty_mdrange());
  const Array<T> out(c, 1, poison);
  Unmanaged<T, Exec> view(out.data());
  reduce_into(view);
  return out.read()[0];
}

template <class Exec, class Value>
void sums_bundles(Case& c) {
  const AnyLoop loop = draw_loop<Exec>(c, sizeof(Value) > 100 ? 4100 : 40'001);
  c.known_defect("values-lose-their-last-bytes", ends_within_a_word<Value>);
  const Value sum = result_of<Exec>(c, loop, Value::of(3), [&](auto& result) {
    reduce_over<Exec>(loop, AddBundles<Value>(), result);
  });
  expect_equal("the sum", sum, total_of<Value>(0, loop.length));
}

ASSAY_TEST_SUITE(KokkosReduceCustom, Backends);

ASSAY_PROPERTY(KokkosReduceCustom, SumsValuesOfAnySize, 600) {
  go_on_with(c, "bytes",
             {{"12", sums_bundles<Exec, Bundle<int, 3>>},
              {"1", sums_bundles<Exec, Bundle<std::uint8_t, 1>>},
              {"10", sums_bundles<Exec, Bundle<std::uint16_t, 5>>},
              {"32_aligned", sums_bundles<Exec, Bundle<double, 4, 16>>},
              {"264", sums_bundles<Exec, Bundle<double, 33>>}});
}

/// A product modulo a prime, whose neutral element is not zero. `final` must run exactly once.
struct ModularProduct {
  using value_type = Index;

  KOKKOS_FUNCTION void init(Index& product) const { product = 1; }
  KOKKOS_FUNCTION void join(Index& product, const Index& other) const {
    product = product * other % 1'000'003;
  }
  KOKKOS_FUNCTION void final(Index& product) const { product += 5'000'000; }
  KOKKOS_FUNCTION void operator()(Index i, Index& product) const { join(product, i + 2); }
};

ASSAY_PROPERTY(KokkosReduceCustom, UsesTheFunctorsInitJoinAndFinal, 300) {
  const AnyLoop loop = draw_loop<Exec>(c, 40'001);
  const ModularProduct body;
  const Index product = result_of<Exec>(
      c, loop, Index{unwritten}, [&](auto& result) { reduce_over<Exec>(loop, body, result); });
  Index expected = 1;
  for (Index i = 0; i < loop.length; ++i) body(i, expected);
  body.final(expected);
  c.known_defect("empty-mdrange-reduction", loop.is_empty_mdrange());
  loop.pin_partial_warp(c);
  expect_equal("the result", product, expected);
}

/// Even elements are sums and odd ones minima, so that neither init nor join can be left out.
template <class T>
struct ArrayOfResults {
  using value_type = T[];
  unsigned value_count;

  KOKKOS_FUNCTION static T combine(unsigned k, T a, T b) {
    return k % 2 == 0 ? static_cast<T>(a + b) : Kokkos::min(a, b);
  }
  KOKKOS_FUNCTION void init(T* results) const {
    for (unsigned k = 0; k < value_count; ++k) results[k] = k % 2 == 0 ? 0 : 120;
  }
  KOKKOS_FUNCTION void join(T* results, const T* others) const {
    for (unsigned k = 0; k < value_count; ++k) results[k] = combine(k, results[k], others[k]);
  }
  KOKKOS_FUNCTION void operator()(Index i, T* results) const {
    for (unsigned k = 0; k < value_count; ++k)
      results[k] = combine(k, results[k], static_cast<T>((i + 50 + k) % 101 + 1));
  }
};

template <class Exec, class T>
void reduces_arrays(Case& c) {
  const Index count = c.between("value_count", 1, 1000, {1, 2, 3, 5, 32, 33, 100, 200, 1000});
  const AnyLoop loop = draw_loop<Exec>(c, std::min<Index>(40'001, 200'000 / count));
  const ArrayOfResults<T> body{static_cast<unsigned>(count)};
  const Array<T> out(c, count, unwritten);
  // A GPU keeps an array for each thread of a block in its 48 KiB of shared memory, and takes
  // only teams of whole warps. It throws otherwise, and after ten throws its launches hang.
  const Index bytes = count * Index{sizeof(T)};
  const bool is_whole = loop.width >= 32 && (loop.width & (loop.width - 1)) == 0;
  if (!c.target().is_host && loop.policy == "team" && (!is_whole || bytes * loop.width > 32'000))
    c.discard();
  // Kokkos shrinks the blocks of a range to a warp, but not the default tile of an MDRangePolicy,
  // which has up to 256 threads. Its documentation promises no size of array.
  const Index most_bytes = loop.policy == "mdrange" ? 48 * 1024 / 258 : 1400;
  c.may_be_refused("arrays of results beyond shared memory",
                   !c.target().is_host && bytes > most_bytes);
  c.known_defect("array-reduction-of-bytes",
                 sizeof(T) == 1 && loop.policy == "range" && (count > 127 || loop.length > 32'512));
  c.known_defect("reduce-in-blocks-below-a-warp", bytes > 1400 && loop.length > 0);
  c.known_defect("empty-mdrange-reduction", loop.is_empty_mdrange());
  const Unmanaged<T*, Exec> results(out.data(), count);
  // Over a GPU's teams, no array compiles before Kokkos 4.5 (6296), and none of a smaller type
  // since.
  constexpr bool has_teams =
      KOKKOS_VERSION >= 40500 || Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;
  if constexpr (has_teams && sizeof(T) >= sizeof(int)) {
    reduce_over<Exec>(loop, body, results);
  } else {
    if (loop.policy != "range") c.discard();
    Kokkos::parallel_reduce("assay::test::reduce", Range<Exec>(0, loop.length), body, results);
  }
  std::vector<T> expected(count);
  body.init(expected.data());
  for (Index i = 0; i < loop.length; ++i) body(i, expected.data());
  expect_equal("the results", out.read(), expected);
}

ASSAY_PROPERTY(KokkosReduceCustom, ReducesArrays, 600) {
  with_type<int, std::uint8_t, double>(c,
                                       [&](auto zero) { reduces_arrays<Exec, decltype(zero)>(c); });
}

template <class First, class Second, class Third>
struct ThreeAtOnce {
  KOKKOS_FUNCTION void operator()(Index i, First& sum, Second& most, Third& other_sum) const {
    sum += static_cast<First>(i % 5 + 1);
    most = Kokkos::max(most, static_cast<Second>(-(i * 37 + 11) % 101 - 1));
    other_sum += static_cast<Third>(i % 3 + 1);
  }
};

template <class Exec, class First, class Second, class Third>
void combines(Case& c) {
  const AnyLoop loop = draw_loop<Exec>(c, 40'001);
  const ThreeAtOnce<First, Second, Third> body;
  First sum = unwritten;
  Second most = unwritten;
  const Array<Third> other_sum(c, 1, unwritten);
  const Unmanaged<Third, Exec> in_view(other_sum.data());
  if constexpr (ends_within_a_word<std::tuple<First, Second, Third>>) {
    if (loop.policy != "range") c.discard();  // Over teams, it does not compile for CUDA.
    c.known_defect("combined-reduction-of-small-values", true);
    Kokkos::parallel_reduce("assay::test::reduce", Range<Exec>(0, loop.length), body, sum,
                            Kokkos::Max<Second>(most), in_view);
  } else {
    reduce_over<Exec>(loop, body, sum, Kokkos::Max<Second>(most), in_view);
  }
  First expected_sum = 0;
  Second expected_most = Kokkos::reduction_identity<Second>::max();
  Third expected_other = 0;
  for (Index i = 0; i < loop.length; ++i) body(i, expected_sum, expected_most, expected_other);
  expect_equal("the first result", sum, expected_sum);
  if (most == 0) loop.pin_partial_warp(c);
  expect_equal("the second result", most, expected_most);
  expect_equal("the third result", other_sum.read()[0], expected_other);
}

ASSAY_PROPERTY(KokkosReduceCustom, CombinesSeveralReductions, 400) {
  go_on_with(c, "types",
             {{"int32_double_int64", combines<Exec, int, double, Index>},
              {"int32_int32_int32", combines<Exec, int, int, int>},
              {"uint16_int16_uint16", combines<Exec, std::uint16_t, short, std::uint16_t>},
              {"uint8_int8_uint8", combines<Exec, std::uint8_t, std::int8_t, std::uint8_t>}});
}

}  // namespace
}  // namespace assay::test::reduce
