#pragma once

// The elements of views of any rank and layout, as something that indexes like a pointer.

#include <assay/detail/elements.hpp>
#include <assay/detail/order.hpp>
#include <assay/detail/space_facts.hpp>
#include <assay/detail/unravelled.hpp>

namespace assay::detail {

/// Calls `use` with the elements of each view in index order or, where that changes nothing that is
/// promised, in the order of the first one's memory.
template <Order O, class Exec, class Use, class First, class... Others>
auto with_elements(const Use& use, const First& first, const Others&... others) {
  if constexpr (rank_of<First> <= 1) {
    return use(elements<typename First::const_value_type>(first),
               elements<typename Others::const_value_type>(others)...);
  } else {
    const bool reverses =
        (O == Order::fast || O == Order::exact) && shape_of(first).runs_along_first();
    const auto shape = [&](const auto& view) {
      return reverses ? shape_of(view).reversed() : shape_of(view);
    };
    if (shape(first).is_dense() && (shape(others).is_dense() && ...)) {
      return use(static_cast<typename First::const_value_type*>(first.data()),
                 static_cast<typename Others::const_value_type*>(others.data())...);
    }
    if constexpr (!is_host<Exec>) {
      if (has_narrow_offsets(shape(first)) && (has_narrow_offsets(shape(others)) && ...)) {
        return use(unravel<std::uint32_t>(first, shape(first)),
                   unravel<std::uint32_t>(others, shape(others))...);
      }
    }
    return use(unravel<std::uint64_t>(first, shape(first)),
               unravel<std::uint64_t>(others, shape(others))...);
  }
}

/// `call` is the name of a public call, and `a` and `b` are views of one rank that it was given.
template <class A, class B>
void require_same_shape(const char* call, const A& a, const B& b) {
  if (!std::ranges::equal(shape_of(a).extent, shape_of(b).extent)) {
    refuse(call, " needs views of the same shape", ", but '", a.label(), "' is ", shape_of(a),
           " and '", b.label(), "' is ", shape_of(b));
  }
}

}  // namespace assay::detail
