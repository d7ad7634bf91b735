// An UnorderedMap against std::map.

#include <Kokkos_UnorderedMap.hpp>

#include <map>
#include <set>

#include "kokkos/support/property.hpp"

namespace assay::test::container {
namespace {

enum Insertion { was_new, was_there, failed };

template <class Exec>
struct MapCheck {
  using Map = Kokkos::UnorderedMap<Index, int, Exec>;
  Case& c;
  std::vector<Index> keys;
  Map map;
  std::map<Index, int> model = {};

  /// Each key's value is 3, or 3 for each insertion if they add up. A full map may turn keys away.
  void insert_all(bool adds, bool has_room) {
    using Operations = Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<int*, Exec>, std::uint32_t>;
    const Array<Index> in(c, keys);
    const Array<int> out(c, in.size(), unwritten);
    const Map filled = map;
    const Index* const key = in.data();
    int* const outcome = out.data();
    Kokkos::parallel_for(
        "assay::test::insert", Range<Exec>(0, in.size()), KOKKOS_LAMBDA(Index i) {
          const auto result = adds ? filled.insert(key[i], 3, typename Operations::AtomicAdd())
                                   : filled.insert(key[i], 3);
          outcome[i] = result.success() ? was_new : result.existing() ? was_there : failed;
        });
    const std::vector<int> outcomes = out.read();
    Index new_keys = 0, failures = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      new_keys += outcomes[i] == was_new ? 1 : 0;
      failures += outcomes[i] == failed ? 1 : 0;
      if (outcomes[i] != failed) model[keys[i]] = adds ? model[keys[i]] + 3 : 3;
    }
    expect_count("the insertions that said that their key was new", new_keys, model.size());
    expect_count("failed_insert()", map.failed_insert(), failures > 0);
    if (has_room) expect_equal("the insertions that failed", failures, 0);
  }

  void erase_every_third() {
    const Array<Index> in(c, keys);
    const Index* const key = in.data();
    map.begin_erase();
    const Map erasable = map;
    Kokkos::parallel_for(
        "assay::test::erase", Range<Exec>(0, in.size()), KOKKOS_LAMBDA(Index i) {
          if (i % 3 == 0) erasable.erase(key[i]);
        });
    Exec().fence();
    map.end_erase();
    for (std::size_t i = 0; i < keys.size(); i += 3) model.erase(keys[i]);
  }

  /// Looks up each key and the number after it, and walks over the entries.
  void expect_like_model() const {
    std::vector<Index> sought;
    std::vector<int> expected;
    for (const Index key : keys) sought.insert(sought.end(), {key, key + 1});
    expected.reserve(sought.size());
    for (const Index key : sought) expected.push_back(model.contains(key) ? model.at(key) : -1);
    const Array<Index> in(c, sought);
    const Array<int> out(c, in.size(), unwritten);
    const Map searched = map;
    const Index* const key = in.data();
    int* const value = out.data();
    Kokkos::parallel_for(
        "assay::test::find", Range<Exec>(0, in.size()), KOKKOS_LAMBDA(Index i) {
          const auto at = searched.find(key[i]);
          const bool is_found =
              searched.exists(key[i]) && searched.valid_at(at) && searched.key_at(at) == key[i];
          value[i] = is_found ? searched.value_at(at) : searched.exists(key[i]) ? -2 : -1;
        });
    expect_equal("the values found", out.read(), expected);
    Index entries = 0;
    Kokkos::parallel_reduce(
        "assay::test::walk", Range<Exec>(0, map.capacity()),
        KOKKOS_LAMBDA(Index at, Index & count) { count += searched.valid_at(at) ? 1 : 0; },
        entries);
    expect_count("the number of valid entries", entries, model.size());
    expect_count("size()", map.size(), model.size());
  }
};

std::vector<Index> draw_map_keys(Case& c) {
  const Index count = c.length("insertions", 3000);
  const Index spacing = c.one_of("spacing", {1, -1024, Index{1} << 40});
  auto keys = random_values<Index>(c, count, 0, c.one_of("different_keys", {1, 50, 1'000'000}) - 1);
  for (Index& key : keys) key *= spacing;
  return keys;
}

ASSAY_TEST_SUITE(KokkosContainerUnorderedMap, Backends);

ASSAY_PROPERTY(KokkosContainerUnorderedMap, AgreesWithAnOrderedMap, 250) {
  using Map = typename MapCheck<Exec>::Map;
  const std::vector<Index> keys = draw_map_keys(c);
  const bool has_room = c.flag("has_room");
  MapCheck<Exec> check{c, keys, Map(has_room ? 4 * keys.size() : keys.size() / 8)};
  check.insert_all(c.flag("adds_up"), has_room);
  check.expect_like_model();

  const std::string_view then =
      c.word("then", {"erase", "rehash", "copy", "deep_copy", "mirror", "clear"});
  if (then == "erase") check.erase_every_third();
  if (then == "rehash") {
    c.expect(check.map.rehash(8 * keys.size() + 500), "rehash() failed");
    c.expect(check.map.capacity() >= 8 * keys.size() + 500, "rehash() gave too small a capacity");
  }
  if (then == "copy") {
    Map copy;
    copy.create_copy_view(check.map);
    std::exchange(check.map, copy).clear();
  }
  if (then == "deep_copy") {
    Map copy;
    // Before allocate_view, deep_copy itself allocated.
    if constexpr (requires { copy.allocate_view(check.map); }) copy.allocate_view(check.map);
    Kokkos::deep_copy(copy, check.map);
    std::exchange(check.map, copy).clear();
  }
  if constexpr (requires(Map map) { map.deep_copy_view(map); }) {  // create_mirror came with it.
    if (then == "mirror") {
      auto mirror = Kokkos::create_mirror(check.map);
      Kokkos::deep_copy(mirror, check.map);
      if (c.flag("asks_for_its_size")) static_cast<void>(mirror.size());
      check.map.clear();
      check.map.deep_copy_view(mirror);
      c.known_defect("map-copy-keeps-its-old-size", check.map.size() == 0 && !check.model.empty());
    }
  }
  if (then == "clear") {
    check.map.clear();
    check.model.clear();
    c.expect(!check.map.failed_insert(), "failed_insert() outlives clear()");
  }
  check.expect_like_model();
}

ASSAY_PROPERTY(KokkosContainerUnorderedMap, ServesAsASet, 60) {
  const std::vector<Index> keys = draw_map_keys(c);
  Kokkos::UnorderedMap<Index, void, Exec> set(4 * keys.size());
  const Array<Index> in(c, keys);
  const Index* const key = in.data();
  Kokkos::parallel_for(
      "assay::test::insert", Range<Exec>(0, in.size()),
      KOKKOS_LAMBDA(Index i) { set.insert(key[i]); });
  Exec().fence();
  if (c.flag("rehash")) set.rehash(8 * keys.size() + 500);
  Index found = 0;
  Kokkos::parallel_reduce(
      "assay::test::find", Range<Exec>(0, in.size()),
      KOKKOS_LAMBDA(Index i, Index & count) { count += set.exists(key[i]) ? 1 : 0; }, found);
  expect_equal("the number of keys found", found, in.size());
  expect_count("size()", set.size(), std::set(keys.begin(), keys.end()).size());
}

}  // namespace
}  // namespace assay::test::container
