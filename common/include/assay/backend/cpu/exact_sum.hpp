#pragma once

// Exact sums of rows by host threads.

#include <assay/backend/cpu/exact_block.hpp>
#include <assay/detail/exact_portable.hpp>
#include <assay/detail/sum_portable.hpp>

#include <algorithm>

namespace assay::backend::cpu {

using detail::Index;

template <class T, class Term>
ExactSum<T> exact_sum_of(const Term& term, Index begin, Index end, BlockAdder& adder) {
  ExactSum<T> sum;
  for (Index first = begin; first < end; first += exact_block_length) {
    const auto count = static_cast<int>(detail::lesser(end - first, exact_block_length));
    if constexpr (requires { requires std::is_same_v<decltype(term.elements), const T*>; }) {
      adder.add<T>({term.elements + first, count}, sum);
    } else {
      T terms[exact_block_length];
      detail::compute_terms(term, first, count, terms);
      if constexpr (requires { term.factors_from(first); }) {
        const auto [left, right] = term.factors_from(first);
        adder.add<T>({terms, count, left, right}, sum);
      } else {
        adder.add<T>({terms, count}, sum);
      }
    }
  }
  return sum;
}

template <class T, class Exec, class Rows, class Out>
void sum_rows_exactly(const Exec& exec, const Rows& rows, const Out& out) {
  constexpr Index least_terms_per_task = 1 << 14;
  const Index wanted_tasks = 8 * Index{exec.concurrency()};
  if (rows.count >= wanted_tasks || rows.length <= least_terms_per_task) {
    const Index together = detail::ceil_div(least_terms_per_task, std::max<Index>(rows.length, 16));
    return detail::run_tasks(
        "assay::sum::exact", exec, detail::ceil_div(rows.count, together), [=](Index task) {
          BlockAdder adder;
          for (Index row = task * together; row < detail::lesser((task + 1) * together, rows.count);
               ++row) {
            detail::store_exact<T>(out[row], exact_sum_of<T>(rows[row], 0, rows.length, adder));
          }
        });
  }
  const Index parts = std::min(wanted_tasks, detail::ceil_div(rows.length, least_terms_per_task));
  const Index part_length =
      detail::round_up(detail::ceil_div(rows.length, parts), detail::sum_block);
  const detail::Scratch<detail::PartialSums, Exec> scratch(
      exec, rows.count * parts * sizeof(ExactSum<T>));
  auto* const partials = scratch.template as<ExactSum<T>>();
  detail::run_tasks("assay::sum::exact", exec, rows.count * parts, [=](Index task) {
    const Index first = task % parts * part_length;
    BlockAdder adder;
    partials[task] = exact_sum_of<T>(rows[task / parts], first,
                                     detail::lesser(first + part_length, rows.length), adder);
  });
  for (Index row = 0; row < rows.count; ++row) {
    for (Index part = 1; part < parts; ++part)
      partials[row * parts] += partials[row * parts + part];
    detail::store_exact<T>(out[row], partials[row * parts]);
  }
}

}  // namespace assay::backend::cpu
