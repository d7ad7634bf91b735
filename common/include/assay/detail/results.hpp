#pragma once

// Where the one result of a call goes: to the caller, or to a view of rank 0.

#include <assay/detail/refuse.hpp>
#include <assay/detail/scratch.hpp>

namespace assay::detail {

struct ResultForTheHost;

/// Calls `launch(place)`, whose last kernel writes a `Result` there, and waits for it.
template <class Result, class Exec, class Launch>
Result awaited(const char* label, const Exec& exec, const Launch& launch) {
  if constexpr (is_synchronous<Exec>) {
    Result result = Result();
    launch(&result);
    return result;
  } else {
    // The kernel writes straight to the host, which saves a copy.
    const Scratch<ResultForTheHost, Exec, Kokkos::SharedHostPinnedSpace> result(exec,
                                                                                sizeof(Result));
    launch(result.template as<Result>());
    exec.fence(label);
    return *result.template as<Result>();
  }
}

/// What may follow the arguments of a reduction: nothing, or a view.
template <class... Result>
concept AtMostOneView = sizeof...(Result) <= 1 && (Kokkos::is_view_v<Result> && ...);

template <class Exec, class View>
auto* place_of_result(const View& result) {
  static_assert(View::rank() == 0 && !std::is_const_v<typename View::value_type>,
                "assay: a result goes to a view of rank 0 that is not const. For an element of a "
                "longer view, pass a subview.");
  require_accessible<Exec, View>();
  if (result.data() == nullptr) refuse("assay: the view for a result has no memory");
  return result.data();
}

}  // namespace assay::detail
