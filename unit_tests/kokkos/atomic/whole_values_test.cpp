// Atomics on values of any size, which take a lock beyond what the hardware can swap; on scratch
// memory; and through a View.

#include "kokkos/support/bundle.hpp"
#include "kokkos/support/team_shape.hpp"

namespace assay::test::atomic {
namespace {

enum class Update { add, exchange, compare_exchange, load_and_store };

template <class Value>
struct UpdateCells {
  Update update;
  Value* cells;
  Index cell_count;
  Value* returned;

  KOKKOS_FUNCTION void operator()(Index i) const {
    Value* const cell = &cells[i % cell_count];
    if (update == Update::add) Kokkos::atomic_add(cell, Value::of(i));
    if (update == Update::exchange) returned[i] = Kokkos::atomic_exchange(cell, Value::of(i));
    // Only the first to come finds the zero.
    if (update == Update::compare_exchange)
      returned[i] = Kokkos::atomic_compare_exchange(cell, Value(), Value::of(i));
    if (update == Update::load_and_store) {
      Kokkos::atomic_store(cell, Value::of(i));
      returned[i] = Kokkos::atomic_load(cell);
    }
  }
};

template <class Value>
bool is_whole(const Value& value) {
  for (Index number = 0; number < 251; ++number) {
    if (value == Value::of(number)) return true;
  }
  return false;
}

template <class Exec, class Value>
void check_updates(Case& c) {
  const auto update = static_cast<Update>(
      c.choice("update", {"add", "exchange", "compare_exchange", "load_and_store"}));
  const Index cell_count = c.one_of("cells", {1, 3, 500}), count = 3000;
  const Array<Value> cells(c, cell_count, Value()), returned(c, count, Value());
  Kokkos::parallel_for("assay::test::update", Range<Exec>(0, count),
                       UpdateCells<Value>{update, cells.data(), cell_count, returned.data()});
  const std::vector<Value> after = cells.read(), results = returned.read();
  for (Index cell = 0; cell < cell_count; ++cell) {
    Value given, taken = after[cell];
    Index winners = 0;
    for (Index i = cell; i < count; i += cell_count) {
      given += Value::of(i);
      taken += results[i];
      if (update == Update::load_and_store)
        c.expect(is_whole(results[i]), "a loaded value is torn");
      if (update != Update::compare_exchange) continue;
      winners += results[i] == Value() ? 1 : 0;
      expect_equal("the winner's value", results[i] == Value() ? Value::of(i) : results[i],
                   after[cell]);
    }
    if (update == Update::compare_exchange) expect_equal("the number of winners", winners, 1);
    if (update <= Update::exchange)
      expect_equal("the sum of a cell and what it returned", taken, given);
  }
}

ASSAY_TEST_SUITE(KokkosAtomicValues, Backends);

ASSAY_PROPERTY(KokkosAtomicValues, OfAnySizeStayWhole, 100) {
  go_on_with(c, "bytes",
             {{"4", check_updates<Exec, Bundle<std::uint16_t, 2, 4>>},
              {"1", check_updates<Exec, Bundle<std::uint8_t, 1>>},
              {"2", check_updates<Exec, Bundle<std::uint8_t, 2, 2>>},
              {"8", check_updates<Exec, Bundle<int, 2, 8>>},
              {"12", check_updates<Exec, Bundle<int, 3>>},
              {"16", check_updates<Exec, Bundle<Index, 2, 16>>},
              {"40", check_updates<Exec, Bundle<Index, 5>>}});
}

template <class Exec, class T>
struct CountInScratch {
  int level;
  T* totals;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    T* const cells = static_cast<T*>(team.team_scratch(level).get_shmem_aligned(2 * sizeof(T), 8));
    Kokkos::single(Kokkos::PerTeam(team), [&] { cells[0] = cells[1] = 0; });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 2000), [&](int i) {
      Kokkos::atomic_add(&cells[0], T{1});
      Kokkos::atomic_max(&cells[1], static_cast<T>(i));
    });
    team.team_barrier();
    Kokkos::single(Kokkos::PerTeam(team),
                   [&] { totals[team.league_rank()] = static_cast<T>(cells[0] + cells[1]); });
    team.team_barrier();
  }
};

template <class Exec, class T>
void check_scratch(Case& c) {
  const int level = static_cast<int>(c.one_of("level", {0, 1}));
  const Array<T> totals(c, 3, unwritten);
  const CountInScratch<Exec, T> kernel{level, totals.data()};
  Kokkos::TeamPolicy<Exec> policy(
      3, draw_team_size(c, c.target().is_host ? std::min(Exec().concurrency(), 16) : 64));
  Kokkos::parallel_for("assay::test::scratch", policy.set_scratch_size(level, Kokkos::PerTeam(64)),
                       kernel);
  expect_equal("each team's count plus maximum", totals.read(), std::vector<T>(3, 2000 + 1999));
}

ASSAY_PROPERTY(KokkosAtomicValues, WorkInScratchMemory, 80) {
  with_type<int, Index, double>(c, [&](auto zero) { check_scratch<Exec, decltype(zero)>(c); });
}

/// Applies a compound operator to a cell, which is a plain number or an element of an atomic View.
template <class Cell>
KOKKOS_FUNCTION Index apply_operator(int which, Cell&& cell, Index operand) {
  // clang-format off
  switch (which) {
    case 0: return cell += operand;
    case 1: return cell -= operand;
    case 2: return cell *= operand;
    case 3: return cell /= operand;
    case 4: return cell %= operand;
    case 5: return cell &= operand;
    case 6: return cell |= operand;
    case 7: return cell ^= operand;
    case 8: return cell <<= operand;
    case 9: return cell >>= operand;
    case 10: return ++cell;
    case 11: return --cell;
    case 12: return cell++;
    case 13: return cell--;
    default: return cell = operand;
  }
  // clang-format on
}

ASSAY_PROPERTY(KokkosAtomicValues, AreWhatTheOperatorsOfAnAtomicViewUse, 60) {
  const int which =
      c.choice("operator", {"add", "sub", "mul", "div", "mod", "and", "or", "xor", "lshift",
                            "rshift", "pre_inc", "pre_dec", "post_inc", "post_dec", "assign"});
  const Index operand = c.between("operand", 1, 20, {3, 6});
  const Index count = which <= 1 || which >= 10 ? c.one_of("operations", {1, 20'000}) : 1;
  Index expected = 1005, expected_results = 0, results = 0;
  const Array<Index> cell(c, 1, expected);
  const Kokkos::View<Index*, Exec, Kokkos::MemoryTraits<Kokkos::Atomic>> view(cell.data(), 1);
  Kokkos::parallel_reduce(
      "assay::test::atomic_view", Range<Exec>(0, count),
      KOKKOS_LAMBDA(Index /*i*/, Index & sum) { sum += apply_operator(which, view(0), operand); },
      results);
  for (Index i = 0; i < count; ++i) expected_results += apply_operator(which, expected, operand);
  expect_equal("the cell", cell.read()[0], expected);
  expect_equal("the sum of the operator's values", results, expected_results);
}

}  // namespace
}  // namespace assay::test::atomic
