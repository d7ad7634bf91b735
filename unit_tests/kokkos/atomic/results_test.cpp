// What each atomic operation leaves in its cell and returns, and that none is lost in a crowd.

#include <cmath>

#include "kokkos/atomic/operations.hpp"

namespace assay::test::atomic {
namespace {

/// All pairs of edge values at once, each in a cell of its own between cells that must not change.
template <class Exec, class T>
void check_results(Case& c) {
  const Op op = draw_op<T>(c);
  const Form form = draw_form(c, op);
  std::vector<T> values = edge_values<T>(), before, operands;
  if (std::is_floating_point_v<T> && !c.flag("subnormals")) values.pop_back();
  for (int i = 0; i < 4; ++i)
    values.push_back(static_cast<T>(static_cast<Index>(c.random_bits()) >> (i * 19)));
  for (const T cell : values) {
    for (const T operand : values) {
      if (!model(op, cell, operand)) continue;
      before.insert(before.end(), {cell, unwritten, unwritten});
      operands.push_back(operand);
    }
  }
  const Array<T> cells(c, before), in(c, operands), returned(c, std::ssize(operands), 0);
  Kokkos::parallel_for(
      "assay::test::atomics", Range<Exec>(0, in.size()),
      ApplyAll<T>{op, form, cells.data(), in.size(), 3, in.data(), returned.data()});
  const std::vector<T> after = cells.read(), results = returned.read();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const T old = before[3 * i], expected = *model(op, old, operands[i]);
    const T expected_result = form == Form::returns_old   ? old
                              : form == Form::returns_new ? expected
                                                          : 0;
    c.expect(after[3 * i + 1] == unwritten && after[3 * i + 2] == unwritten,
             "a cell's neighbour changed");
    if (is_same_value(after[3 * i], expected) && is_same_value(results[i], expected_result))
      continue;
    const std::string inputs =
        " for the cell " + text_of(old) + " and the operand " + text_of(operands[i]);
    const auto is_subnormal = [](T x) {
      return x != 0 && std::abs(x + 0.0) < std::numeric_limits<T>::min();
    };
    c.known_defect("atomic-add-flushes-subnormals",
                   std::is_same_v<T, float> && (op <= Op::sub || op == Op::inc || op == Op::dec) &&
                       (is_subnormal(old) || is_subnormal(operands[i]) || is_subnormal(expected)));
    expect_equal("the new value" + inputs, after[3 * i], expected);
    expect_equal("the returned value" + inputs, results[i], expected_result);
  }
}

/// An operand for the `turn`th operation on a cell. In any order of the turns the cell ends the
/// same, and it ends otherwise if one is lost.
template <class T>
T operand_for(Op op, Index turn) {
  const auto bit = static_cast<T>(Index{1} << turn % 7);
  if (op == Op::bit_or || op == Op::bit_xor) return bit;
  if (op == Op::bit_and) return static_cast<T>(127 - bit);
  if (op == Op::mul || op == Op::div) return turn < 6 ? 2 : 1;
  return static_cast<T>(op == Op::min || op == Op::max ? 60 + turn * 3 % 7 * 2 : 1 + turn % 2);
}

/// Seven operations meet at each cell, and the cells of small types share words.
template <class Exec, class T>
void check_crowd(Case& c) {
  const Op op = draw_op<T>(c);
  if (op >= Op::mod) c.discard();  // Their order matters.
  const Form form = draw_form(c, op);
  const bool is_one_cell = (op <= Op::sub || op == Op::inc || op == Op::dec) &&
                           (sizeof(T) >= 4 || std::is_unsigned_v<T>) && c.flag("one_cell");
  const Index cell_count = is_one_cell ? 1 : 3000;
  const Index count = is_one_cell && !c.target().is_host ? 2000 : 21'000;
  std::vector<T> expected(cell_count, op == Op::mul       ? 1
                                      : op == Op::bit_and ? 127
                                                          : 64),
      operands(count);
  const Array<T> cells(c, expected);
  for (Index i = 0; i < count; ++i) {
    operands[i] = operand_for<T>(op, i / cell_count);
    expected[i % cell_count] = *model(op, expected[i % cell_count], operands[i]);
  }
  const Array<T> in(c, operands), returned(c, count, 0);
  Kokkos::parallel_for(
      "assay::test::atomics", Range<Exec>(0, count),
      ApplyAll<T>{op, form, cells.data(), cell_count, 1, in.data(), returned.data()});
  expect_equal("the cells", cells.read(), expected);
}

template <class Function>
void with_atomic_type(Case& c, const Function& check) {
  with_type<int, unsigned, std::int8_t, std::uint8_t, short, Index, std::uint64_t, float, double>(
      c, check);
}

ASSAY_TEST_SUITE(KokkosAtomicOperations, Backends);

ASSAY_PROPERTY(KokkosAtomicOperations, GiveWhatPlainArithmeticGives, 400) {
  with_atomic_type(c, [&](auto zero) { check_results<Exec, decltype(zero)>(c); });
}

ASSAY_PROPERTY(KokkosAtomicOperations, AreNotLostInACrowd, 450) {
  with_atomic_type(c, [&](auto zero) { check_crowd<Exec, decltype(zero)>(c); });
}

}  // namespace
}  // namespace assay::test::atomic
