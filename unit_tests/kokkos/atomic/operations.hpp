#pragma once

// Every atomic operation of Kokkos, chosen at run time, and its serial model.

#include <optional>

#include "kokkos/support/property.hpp"

namespace assay::test::atomic {

// Those up to `dec` take any number, and the others integers.
enum class Op {
  add,
  sub,
  mul,
  div,
  min,
  max,
  inc,
  dec,
  bit_and,
  bit_or,
  bit_xor,
  mod,
  nand,
  lshift,
  rshift
};

/// atomic_fetch_add, atomic_add_fetch and atomic_add.
enum class Form { returns_old, returns_new, returns_nothing };

#define ASSAY_TWO_FORMS(old_name, new_name, ...) \
  return form == Form::returns_new ? Kokkos::new_name(__VA_ARGS__) : Kokkos::old_name(__VA_ARGS__)
#define ASSAY_THREE_FORMS(name, old_name, new_name, ...)                               \
  if (form != Form::returns_nothing) ASSAY_TWO_FORMS(old_name, new_name, __VA_ARGS__); \
  Kokkos::name(__VA_ARGS__);                                                           \
  return T()

/// Before 4.5, Kokkos has some operations only in the forms that return a value.
inline constexpr bool all_have_three_forms = KOKKOS_VERSION >= 40500;
#if KOKKOS_VERSION >= 40500
#define ASSAY_NEWER_FORMS ASSAY_THREE_FORMS
#else
#define ASSAY_NEWER_FORMS(name, ...) ASSAY_TWO_FORMS(__VA_ARGS__)
#endif

/// Not inlined, or the
/// compiler makes a loop for each operation.
template <class T>
KOKKOS_FUNCTION __attribute__((noinline)) T apply_atomically(Op op, Form form, T* cell, T operand) {
  // clang-format off
  if (op == Op::add) { ASSAY_THREE_FORMS(atomic_add, atomic_fetch_add, atomic_add_fetch, cell, operand); }
  if (op == Op::sub) { ASSAY_THREE_FORMS(atomic_sub, atomic_fetch_sub, atomic_sub_fetch, cell, operand); }
  if (op == Op::mul) { ASSAY_THREE_FORMS(atomic_mul, atomic_fetch_mul, atomic_mul_fetch, cell, operand); }
  if (op == Op::div) { ASSAY_THREE_FORMS(atomic_div, atomic_fetch_div, atomic_div_fetch, cell, operand); }
  if (op == Op::min) { ASSAY_THREE_FORMS(atomic_min, atomic_fetch_min, atomic_min_fetch, cell, operand); }
  if (op == Op::max) { ASSAY_THREE_FORMS(atomic_max, atomic_fetch_max, atomic_max_fetch, cell, operand); }
  if (op == Op::inc) { ASSAY_THREE_FORMS(atomic_inc, atomic_fetch_inc, atomic_inc_fetch, cell); }
  if (op == Op::dec) { ASSAY_THREE_FORMS(atomic_dec, atomic_fetch_dec, atomic_dec_fetch, cell); }
  if constexpr (std::is_integral_v<T>) {
    const auto shift = static_cast<unsigned>(static_cast<std::uint8_t>(operand));
    if (op == Op::bit_and) { ASSAY_THREE_FORMS(atomic_and, atomic_fetch_and, atomic_and_fetch, cell, operand); }
    if (op == Op::bit_or) { ASSAY_THREE_FORMS(atomic_or, atomic_fetch_or, atomic_or_fetch, cell, operand); }
    if (op == Op::bit_xor) { ASSAY_NEWER_FORMS(atomic_xor, atomic_fetch_xor, atomic_xor_fetch, cell, operand); }
    if (op == Op::mod) { ASSAY_NEWER_FORMS(atomic_mod, atomic_fetch_mod, atomic_mod_fetch, cell, operand); }
    if (op == Op::nand) { ASSAY_NEWER_FORMS(atomic_nand, atomic_fetch_nand, atomic_nand_fetch, cell, operand); }
    if (op == Op::lshift) { ASSAY_NEWER_FORMS(atomic_lshift, atomic_fetch_lshift, atomic_lshift_fetch, cell, shift); }
    if (op == Op::rshift) { ASSAY_NEWER_FORMS(atomic_rshift, atomic_fetch_rshift, atomic_rshift_fetch, cell, shift); }
  }
  // clang-format on
  return T();
}

#undef ASSAY_TWO_FORMS
#undef ASSAY_THREE_FORMS
#undef ASSAY_NEWER_FORMS

/// What the cell holds afterwards, unless C++ leaves that undefined.
template <class T>
std::optional<T> model(Op op, T cell, T operand) {
  if (op == Op::inc || op == Op::dec) return model(op == Op::inc ? Op::add : Op::sub, cell, T{1});
  if (op == Op::min) return operand < cell ? operand : cell;
  if (op == Op::max) return operand > cell ? operand : cell;
  if constexpr (std::is_floating_point_v<T>) {
    if (op == Op::add) return cell + operand;
    if (op == Op::sub) return cell - operand;
    if (op == Op::mul) return cell * operand;
    return operand == 0 ? std::nullopt : std::optional<T>(cell / operand);
  } else {
    T result = 0;
    const bool overflows = op == Op::add   ? __builtin_add_overflow(cell, operand, &result)
                           : op == Op::sub ? __builtin_sub_overflow(cell, operand, &result)
                                           : __builtin_mul_overflow(cell, operand, &result);
    if (op <= Op::mul)
      return overflows && std::is_signed_v<T> ? std::nullopt : std::optional(result);
    if (op == Op::bit_and) return cell & operand;
    if (op == Op::bit_or) return cell | operand;
    if (op == Op::bit_xor) return cell ^ operand;
    if (op == Op::nand) return static_cast<T>(~(cell & operand));
    if (op == Op::lshift || op == Op::rshift) {
      if (static_cast<std::uint64_t>(operand) >= 8 * sizeof(T)) return std::nullopt;
      return static_cast<T>(op == Op::lshift ? cell << operand : cell >> operand);
    }
    if (operand == 0 || (std::is_signed_v<T> && operand == T(-1))) return std::nullopt;
    return static_cast<T>(op == Op::div ? cell / operand : cell % operand);
  }
}

template <class T>
Op draw_op(Case& c) {
  std::vector<std::string_view> names{"add", "sub", "mul", "div", "min", "max", "inc", "dec"};
  if (std::is_integral_v<T>)
    names.insert(names.end(), {"and", "or", "xor", "mod", "nand", "lshift", "rshift"});
  return static_cast<Op>(c.choice("operation", names));
}

inline Form draw_form(Case& c, Op op) {
  std::vector<std::string_view> names{"old", "new"};
  if (all_have_three_forms || op <= Op::bit_or) names.emplace_back("nothing");
  return static_cast<Form>(c.choice("returns", names));
}

/// Operation i applies operand i to cell i % `cell_count`. Cells are `spacing` elements apart.
template <class T>
struct ApplyAll {
  Op op;
  Form form;
  T* cells;
  Index cell_count;
  Index spacing;
  const T* operands;
  T* returned;

  KOKKOS_FUNCTION void operator()(Index i) const {
    returned[i] = apply_atomically(op, form, &cells[i % cell_count * spacing], operands[i]);
  }
};

}  // namespace assay::test::atomic
