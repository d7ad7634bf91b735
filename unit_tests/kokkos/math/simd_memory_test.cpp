// SIMD's loads and stores touch the elements of their lanes, and no others.

#include <span>

#include "kokkos/math/simd.hpp"

namespace assay::test::math {
namespace {

/// Loads a vector and stores those of its lanes that are below the limit that it returns, with the
/// calls that this Kokkos has. The limit is above all lanes unless it has calls that take a mask.
template <class V, class T>
T copy_below_a_limit(Case& c, const T* from, T* to) {
  using namespace vectors;  // NOLINT(google-build-using-namespace): only such a name may be absent.
  if constexpr (requires(V v) {
                  simd_partial_store(simd_unchecked_load<V>(from), to, v < v, simd_flag_default);
                }) {
    const V loaded = simd_unchecked_load<V>(from);
    const std::string_view calls = c.word("calls", {"partial", "unchecked", "without_a_mask"});
    if (calls == "without_a_mask") {
      simd_unchecked_store(loaded, to, simd_flag_default);
      return 10;
    }
    const T limit = static_cast<T>(c.one_of("masked_from", {10, 0, 5}));
    const auto mask = loaded < V(limit);
    c.known_defect("simd-masked-store-needs-alignment", true);
    if (calls == "partial")
      simd_partial_store(simd_partial_load(from, mask), to, mask, simd_flag_default);
    if (calls == "unchecked")
      simd_unchecked_store(simd_unchecked_load(from, mask), to, mask, simd_flag_default);
    return limit;
  } else {
    V loaded;
    loaded.copy_from(from, element_aligned_tag());
    loaded.copy_to(to, element_aligned_tag());
    return 10;
  }
}

/// At an address that is aligned to an element alone.
template <class T>
void check_loads_and_stores(Case& c) {
  using V = Simd<T>;
  constexpr Index width = V::size();
  const auto source = random_values<T>(c, width + 1, 1, 9);
  std::vector<T> actual(width + 2, unwritten), expected = actual;
  const T limit = copy_below_a_limit<V>(c, &source[1], &actual[1]);
  for (Index i = 1; i <= width; ++i) expected[i] = source[i] < limit ? source[i] : expected[i];
  expect_equal("the memory", actual, expected);
}

ASSAY_TEST_SUITE(KokkosMathSimdMemory, Backends);

ASSAY_PROPERTY(KokkosMathSimdMemory, LoadsAndStoresItsLanesAlone, 24) {
  with_type<double, float, int>(c, [&](auto zero) { check_loads_and_stores<decltype(zero)>(c); });
}

#if KOKKOS_VERSION >= 50100  // The first that has these calls.
/// Moves the elements at some places of one array to the same places of another.
template <class T>
void check_gather_and_scatter(Case& c) {
  using V = Simd<T>;
  using Indices = vectors::basic_simd<std::int32_t, typename V::abi_type>;
  constexpr Index width = V::size();
  std::vector<std::int32_t> places(width);
  for (Index lane = 0; lane < width; ++lane)
    places[lane] = static_cast<std::int32_t>(3 * (width - 1 - lane) + c.random_below(3));
  const auto indices = vector_of<std::int32_t, Indices>(places);
  const bool is_partial = c.word("calls", {"partial", "unchecked"}) == "partial";
  const bool is_masked = c.flag("mask");
  const auto limit = static_cast<int>(is_masked ? c.one_of("masked_from", {0, 5, 99}) : 99);
  const auto mask = indices < Indices(limit);
  auto source = random_values<T>(c, 3 * width, 1, 9);
  std::vector<T> actual(3 * width, unwritten), expected = actual;
  const std::span<T> from(source), to(actual);
  if (is_masked && is_partial) {
    vectors::partial_scatter_to(vectors::partial_gather_from<V>(from, mask, indices), to, mask,
                                indices);
  } else if (is_masked) {
    vectors::unchecked_scatter_to(vectors::unchecked_gather_from<V>(from, mask, indices), to, mask,
                                  indices);
  } else if (is_partial) {
    vectors::partial_scatter_to(vectors::partial_gather_from<V>(from, indices), to, indices);
  } else {
    vectors::unchecked_scatter_to(vectors::unchecked_gather_from<V>(from, indices), to, indices);
  }
  for (const int place : places) expected[place] = place < limit ? source[place] : expected[place];
  c.known_defect("simd-masked-scatter-writes-zeros", places[0] >= limit && actual[places[0]] == 0);
  expect_equal("the memory", actual, expected);
}

ASSAY_PROPERTY(KokkosMathSimdMemory, GathersAndScattersAtItsIndices, 16) {
  with_type<double, float>(c, [&](auto zero) { check_gather_and_scatter<decltype(zero)>(c); });
}
#endif

}  // namespace
}  // namespace assay::test::math
