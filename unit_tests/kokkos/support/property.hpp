#pragma once

// A property is a promise of Kokkos's documentation, written as a function that draws its arguments
// from a Case, runs Kokkos, and holds the result against a serial model. docs/contributing.md says
// how to write one.

#include <Kokkos_Core.hpp>

#include <string_view>
#include <vector>

#include "kokkos/support/array.hpp"
#include "kokkos/support/values.hpp"
#include "support/backends.hpp"
#include "support/property/check.hpp"

namespace assay::test {

/// The backend that Kokkos calls `name`, which must be on.
const Target& target_named(std::string_view name);

#ifdef __OPTIMIZE__
inline constexpr bool is_optimised = true;
#else
inline constexpr bool is_optimised = false;
#endif

/// Draws one of `options`, which each have a `name`.
template <class Option>
Option pick(Case& c, std::string_view argument, const std::vector<Option>& options) {
  std::vector<std::string_view> names;
  names.reserve(options.size());
  for (const Option& option : options) names.push_back(option.name);
  return options[c.choice(argument, names)];
}

struct Variant {
  std::string_view name;
  void (*check)(Case&);
};

/// Draws one of several instances of a template, and goes on with it.
inline void go_on_with(Case& c, std::string_view argument, const std::vector<Variant>& variants) {
  pick(c, argument, variants).check(c);
}

/// Draws one of the arithmetic types `T`, and calls `check` with a zero of it.
template <class... T, class Function>
void with_type(Case& c, const Function& check) {
  int position = c.choice("type", {type_name<T>()...});
  ((position-- == 0 ? check(T{}) : void()), ...);
}

template <class Data, class Exec, class Layout = Kokkos::LayoutRight>
using Unmanaged = Kokkos::View<Data, Layout, typename Exec::memory_space,
                               Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>;

template <class Exec>
using Member = typename Kokkos::TeamPolicy<Exec>::member_type;

/// `T`, once for each element of a pack of positions.
template <class T, std::size_t Position>
struct Repeated {
  using Type = T;
};

}  // namespace assay::test

/// Defines the test `suite`/<Backend>.`promise`, whose body follows, with the execution space as
/// `Exec` and the Case as `c`. Its sweep takes at most `sweep_cases` cases.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define ASSAY_PROPERTY(suite, promise, sweep_cases)                                            \
  template <class Exec>                                                                        \
  void suite##promise(Case& c);                                                                \
  TYPED_TEST(suite, promise) {                                                                 \
    check_property(suite##promise<TypeParam>, target_named(TypeParam::name()), (sweep_cases)); \
  }                                                                                            \
  template <class Exec>                                                                        \
  void suite##promise(Case& c)
// NOLINTEND(bugprone-macro-parentheses)
