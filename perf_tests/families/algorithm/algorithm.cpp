// Kokkos's algorithms: sorting, selecting, searching and random numbers.

// Under clang, CUB does not compile once Kokkos's algorithms have been included.
#include "native/algorithms.hpp"

#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/algorithm/data.hpp"
#include "families/algorithm/random_data.hpp"
#include "families/algorithm/selections.hpp"
#include "families/algorithm/tuned.hpp"
#include "families/haystack.hpp"

namespace assay::bench::algorithm {

namespace ke = Kokkos::Experimental;

/// Kokkos sorts with one thread of a host, so there the keys need only be larger than the cache,
/// and grow with it only up to a few seconds' work.
Index keys_to_sort(Family& family) {
  if (!on_host) return usual_size(family, 8, Unsorted::bytes_per_element);
  const auto cached = static_cast<Index>(family.sizes().machine().cache_bytes / 8);
  const Index usual = std::clamp<Index>(cached + cached / 8, 5'000'000, 10'000'000);
  return std::min<Index>(family.sizes().of(usual, Unsorted::bytes_per_element), 2'000'000'000);
}

template <bool WithValues>
Operation<Unsorted> sorting(const char* name, Index size) {
  return {.name = name,
          .type = "uint64",
          .size = size,
          .work = items(size),
          .footprint = static_cast<double>(size) * Unsorted::bytes_per_element,
          .reference = sorts<WithValues>,
          .takes_long = on_host};
}

void add_sorts(Family& family) {
  const Index size = keys_to_sort(family);
  const Operation<Unsorted> sort = sorting<false>("sort", size);
  family.add(sort, variants::kokkos(), [](const Unsorted& d) { Kokkos::sort(Backend(), d.keys); });
  add_native(family, sort, [](auto& peers, const Unsorted& d) {
    native::sort(peers, d.keys.data(), d.spare_keys.data(), d.size);
  });

  const Operation<Unsorted> by_key = sorting<true>("sort_by_key", size);
  family.add(by_key, variants::kokkos(),
             [](Unsorted& d) { ke::sort_by_key(Backend(), d.keys, d.values); });
  add_native(family, by_key, [](auto& peers, const Unsorted& d) {
    native::sort_by_key(peers, d.keys.data(), d.spare_keys.data(), d.values.data(),
                        d.spare_values.data(), d.size);
  });
}

void add_min_element(Family& family) {
  const Index size = usual_size(family, 8, 8);
  const auto search =
      through_memory<Haystack>("min_element", "double", size, 8 * size, 8 * size, finds_needle);
  family.add(search, variants::kokkos(), [](const Haystack& d) {
    return ke::min_element("assay::min_element", Backend(), d.values) - ke::begin(d.values);
  });
  add_native(family, search, [size](auto& peers, const Haystack& d) {
    return native::min_element(peers, d.values.data(), size);
  });
  family.add(search, variants::tuned(extreme_spelling), [](const Haystack& d) {
    return assay::minimum_with_place(Backend(), d.values).place[0];
  });
}

/// The generator of Kokkos's pool, Vigna's xorshift64*, seeded from the number of the strand.
struct NativeStrand {
  double* out;
  Index size;

  KOKKOS_FUNCTION void operator()(Index strand) const {
    auto state = static_cast<std::uint64_t>(noise(strand, 0, 63)) + 1;
    Index i = Strand::first(strand);
    for (int k = 0; k < Strand::length && i < size; ++k, i += Strand::step) {
      state ^= state >> 12;
      state ^= state << 25;
      state ^= state >> 27;
      const auto top_bits = static_cast<Index>(state * 0x2545F4914F6CDD1DULL >> 11);
      out[i] = static_cast<double>(top_bits) * 0x1p-53;
    }
  }
};

void add_random(Family& family) {
  const Index size = usual_size(family, 8, 8);
  const auto random =
      through_memory<RandomData>("random", "double", size, 8 * size, 8 * size, draws_evenly);
  family.add(random, variants::kokkos(),
             [](const RandomData& d) { Kokkos::fill_random(Backend(), d.out, d.pool, 1.0); });
  add_native(family, random, [size](auto& peers, const RandomData& d) {
    peers.for_each(Strand::count(size), NativeStrand{d.out.data(), size});
  });
  family.add(random, variants::tuned("a generator for each strand"),
             [](const RandomData& d) { fill_with_random_strands(d.out, d.pool); });
}

void add_rows(Family& family) {
  add_sorts(family);
  add_selections(family);
  add_min_element(family);
  add_random(family);
}

const Registration registration("algorithm", add_rows, 120);

}  // namespace assay::bench::algorithm
