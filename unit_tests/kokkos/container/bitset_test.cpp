// A Bitset against a vector of truths.

#include <Kokkos_Bitset.hpp>

#include <algorithm>

#include "kokkos/support/property.hpp"

namespace assay::test::container {
namespace {

template <class Exec>
std::vector<int> bits_of(Case& c, const Kokkos::ConstBitset<Exec>& bits) {
  const Array<int> out(c, bits.size(), unwritten);
  int* const truths = out.data();
  Kokkos::parallel_for(
      "assay::test::test_bits", Range<Exec>(0, out.size()),
      KOKKOS_LAMBDA(Index i) { truths[i] = bits.test(i) ? 1 : 0; });
  return out.read();
}

ASSAY_TEST_SUITE(KokkosContainerBitset, Backends);

ASSAY_PROPERTY(KokkosContainerBitset, SetsResetsCountsAndCopies, 200) {
  const Index size = c.length("size", 20'001);
  const std::string_view start = c.word("start", {"new", "set", "set_then_reset"});
  const bool sets = c.word("change", {"set", "reset"}) == "set";
  const Index count = size == 0 ? 0 : c.one_of("changes", {0, 1, size, 3 * size});
  const auto positions = random_values<unsigned>(c, count, 0, size - 1);
  Kokkos::Bitset<Exec> bits(size);
  if (start != "new") bits.set();
  if (start == "set_then_reset") bits.reset();

  const Array<unsigned> in(c, positions);
  const unsigned* const chosen = in.data();
  Index changed = 0, expected_changed = 0;
  Kokkos::parallel_reduce(
      "assay::test::change_bits", Range<Exec>(0, count),
      KOKKOS_LAMBDA(Index i, Index & sum) {
        sum += (sets ? bits.set(chosen[i]) : bits.reset(chosen[i])) ? 1 : 0;
      },
      changed);
  std::vector<int> expected(size, start == "set" ? 1 : 0);
  for (const unsigned i : positions)
    expected_changed += std::exchange(expected[i], sets) != sets ? 1 : 0;
  expect_count("size()", bits.size(), size);
  expect_equal("the bits", bits_of<Exec>(c, bits), expected);
  expect_count("count()", bits.count(), std::ranges::count(expected, 1));
  expect_equal("the number of calls that said that they changed a bit", changed, expected_changed);

  Kokkos::Bitset<Exec> copy(size);
  Kokkos::deep_copy(copy, bits);
  bits.reset();
  expect_equal("the bits of a deep copy", bits_of<Exec>(c, copy), expected);
}

ASSAY_PROPERTY(KokkosContainerBitset, FindsTheOneBitThatDiffers, 300) {
  const auto size = static_cast<unsigned>(1 + c.length("size_above_one", 2000));
  const auto position =
      static_cast<unsigned>(c.between("position", 0, size - 1, {0, 31, 32, size - 1}));
  const auto hint = static_cast<unsigned>(c.between("hint", 0, size - 1, {0, 33, size - 1}));
  const auto direction = static_cast<unsigned>(c.one_of("direction", {0, 1, 2, 3}));
  const bool seeks_set = c.word("sought", {"set", "unset"}) == "set";
  Kokkos::Bitset<Exec> bits(size);
  if (!seeks_set) bits.set();
  Index found = unwritten;
  Kokkos::parallel_reduce(
      "assay::test::find_bit", Range<Exec>(0, 1),
      KOKKOS_LAMBDA(Index /*only*/, Index & result) {
        seeks_set ? bits.set(position) : bits.reset(position);
        Kokkos::pair<bool, unsigned> step(false, hint);
        for (unsigned calls = 0; calls < bits.max_hint() && !step.first; ++calls) {
          step = seeks_set ? bits.find_any_set_near(step.second, direction)
                           : bits.find_any_unset_near(step.second, direction);
        }
        result += step.first ? Index{step.second} : -1;
      },
      found);
  expect_equal("the position found in max_hint() calls", found, position);
}

}  // namespace
}  // namespace assay::test::container
