// Memory that is allocated by hand, in each space, and from a MemoryPool.

#include <cstddef>
#include <memory>

#include "kokkos/support/events.hpp"
#include "kokkos/support/property.hpp"

namespace assay::test::memory {
namespace {

template <class Space>
using Bytes = Kokkos::View<unsigned char*, Space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class Space>
void check_reallocation(Case& c) {
  const Index before = c.length("bytes", 70'001), after = c.length("new_bytes", 70'001);
  const bool has_label = c.flag("label");
  std::vector<unsigned char> contents = random_values<unsigned char>(c, before, 0, 255);
  const auto release = [](void* memory) { Kokkos::kokkos_free<Space>(memory); };
  const auto bytes_at = [&](void* memory, Index count) {
    c.expect(reinterpret_cast<std::uintptr_t>(memory) % alignof(std::max_align_t) == 0,
             "the memory is not aligned for every scalar type");
    return Bytes<Space>(static_cast<unsigned char*>(memory), count);
  };
  c.known_defect("realloc-of-no-bytes-throws", before == 0);
  expect_no_leak([&] {
    std::unique_ptr<void, decltype(release)> memory(
        has_label ? Kokkos::kokkos_malloc<Space>("assay::test::by_hand", before)
                  : Kokkos::kokkos_malloc<Space>(before));
    Kokkos::deep_copy(bytes_at(memory.get(), before),
                      Bytes<Kokkos::HostSpace>(contents.data(), before));
    memory.reset(Kokkos::kokkos_realloc<Space>(memory.release(), after));
    const Index kept = std::min(before, after);
    std::vector<unsigned char> read(kept);
    Kokkos::deep_copy(Bytes<Kokkos::HostSpace>(read.data(), kept), bytes_at(memory.get(), kept));
    expect_equal("the bytes that it keeps", read, {contents.begin(), contents.begin() + kept});
    release(nullptr);
  });
}

ASSAY_TEST_SUITE(KokkosMemory, Backends);

ASSAY_PROPERTY(KokkosMemory, ReallocationKeepsTheBytesInEverySpace, 100) {
  std::vector<Variant> spaces{{"own", check_reallocation<typename Exec::memory_space>},
                              {"host", check_reallocation<Kokkos::HostSpace>}};
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
  spaces.push_back({"pinned", check_reallocation<Kokkos::SharedHostPinnedSpace>});
#endif
  go_on_with(c, "space", spaces);
}

ASSAY_PROPERTY(KokkosMemory, AnAllocationThatFailsThrowsAndHarmsNothing, 6) {
  using Space = typename Exec::memory_space;
  if (!is_optimised) c.discard();  // A sanitizer ends the program at such a request.
  const bool is_view = c.word("call", {"kokkos_malloc", "view"}) == "view";
  // More than any address space holds, and so much that adding a header overflows.
  const bool is_largest =
      !is_view && c.target().is_host && c.word("bytes", {"2^60", "2^64-1"}) != "2^60";
  const std::size_t bytes = is_largest ? SIZE_MAX : std::size_t{1} << 60;
  c.known_defect("largest-allocation-succeeds", is_largest);
  bool has_thrown = false;
  try {
    const auto properties = Kokkos::view_alloc("assay::test::huge", Kokkos::WithoutInitializing);
    if (is_view) const Kokkos::View<char*, Exec> view(properties, bytes);
    // It is not freed, since nothing may touch what was never granted.
    if (!is_view) (void)Kokkos::kokkos_malloc<Space>("assay::test::huge", bytes);
  } catch (const std::exception&) {
    has_thrown = true;
  }
  c.expect(has_thrown, "it returned memory that can't exist");
  const Array<int> cell(c, 1, 0);
  int* const data = cell.data();
  Kokkos::parallel_for(
      "assay::test::afterwards", Range<Exec>(0, 1), KOKKOS_LAMBDA(Index i) { data[i] = 1; });
  expect_equal("a later kernel's result", cell.read()[0], 1);
}

/// Every thread takes a block, marks all of it, and later finds its marks and gives it back. The
/// pool has room for several times as many.
ASSAY_PROPERTY(KokkosMemory, APoolGivesBlocksThatDoNotOverlap, 40) {
  using Pool = Kokkos::MemoryPool<typename Exec::device_type>;
  const Index count = c.length("blocks", 1025);
  const Index most_words = c.one_of("most_words", {1, 9, 128});
  const Pool pool(typename Exec::memory_space(), 8 << 20, 64, 1024, 1 << 16);
  c.expect(pool.capacity() >= 8 << 20, "capacity() is below what was asked for");
  const auto blocks_in_use = [&] {
    Kokkos::fence();
    typename Pool::usage_statistics statistics{};
    pool.get_usage_statistics(statistics);
    return statistics.consumed_blocks;
  };
  const Array<Index*> blocks(c, count, nullptr);
  Index** const taken = blocks.data();
  for (int round = 0; round < 2; ++round) {
    Index refused = 0, damaged = 0;
    Kokkos::parallel_reduce(
        "assay::test::take", Range<Exec>(0, count),
        KOKKOS_LAMBDA(Index i, Index & failures) {
          const Index words = 1 + (i + round) % most_words;
          taken[i] = static_cast<Index*>(pool.allocate(words * sizeof(Index), /*attempts=*/1000));
          if (taken[i] == nullptr) ++failures;
          for (Index word = 0; taken[i] != nullptr && word < words; ++word) taken[i][word] = i;
        },
        refused);
    expect_count("the requests that were refused", refused, 0);
    expect_count("the blocks in use", blocks_in_use(), count);
    Kokkos::parallel_reduce(
        "assay::test::give_back", Range<Exec>(0, count),
        KOKKOS_LAMBDA(Index i, Index & failures) {
          const Index words = 1 + (i + round) % most_words;
          for (Index word = 0; word < words; ++word) failures += taken[i][word] != i ? 1 : 0;
          pool.deallocate(taken[i], words * sizeof(Index));
        },
        damaged);
    expect_count("the words that another block overwrote", damaged, 0);
    expect_count("the blocks in use at the end", blocks_in_use(), 0);
  }
}

}  // namespace
}  // namespace assay::test::memory
