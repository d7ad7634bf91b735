#pragma once

// What every implementation of copy_if and indices_if is given, and the one that runs anywhere.
// That marks the elements in groups of 32, scans the groups' counts, and writes what is marked.

#include <assay/detail/plus.hpp>
#include <assay/detail/scan_portable.hpp>

namespace assay::detail {

/// Indexes like a pointer to 0, 1, 2 and so on.
struct Counting {
  KOKKOS_FORCEINLINE_FUNCTION Index operator[](Index i) const { return i; }
};

/// Each element that `keep` accepts gives a result: itself or, with `Indices`, its index.
template <class T, class In, class Out, class Keep, bool Indices>
struct Selection {
  using Result = T;
  using Element = std::remove_cvref_t<decltype(std::declval<In>()[0])>;

  In in;
  Index size;  ///< At least 1.
  Keep keep;
  Out out;
  Index capacity;  ///< Results beyond it are counted, but not written.
  Index* count;

  KOKKOS_FORCEINLINE_FUNCTION bool keeps(const Element& element) const {
    return static_cast<bool>(keep(element));
  }

  KOKKOS_FORCEINLINE_FUNCTION static T result([[maybe_unused]] Index i,
                                              [[maybe_unused]] const Element& element) {
    if constexpr (Indices) {
      return static_cast<T>(i);
    } else {
      return converted<T>(element);
    }
  }
};

template <bool Exclusive>
using ScanOfCounts = ScanProblem<Index, const Index*, Index*, Plus, Exclusive>;

struct Marks {
  static constexpr int group = 32;

  Index groups;
  Index* ends;  ///< Each group's count, and after the scan that of all up to its end.
  std::uint32_t* bits;

  KOKKOS_FORCEINLINE_FUNCTION void set(Index number, std::uint32_t kept) const {
    bits[number] = kept;
    ends[number] = Kokkos::Experimental::popcount_builtin(kept);
  }
};

template <class Selection>
struct MarkGroup {
  Selection selection;
  Marks marks;

  KOKKOS_FUNCTION void operator()(Index group) const {
    const Index first = group * Marks::group;
    std::uint32_t kept = 0;
    for (int k = 0; k < lesser(Marks::group, selection.size - first); ++k)
      kept |= std::uint32_t{selection.keeps(selection.in[first + k])} << k;
    marks.set(group, kept);
  }
};

/// A thread takes the same place in a few groups, and reads all their marks before it writes.
template <class Selection>
struct WriteMarked {
  static constexpr int groups_per_thread = 4;

  Selection selection;
  Marks marks;

  [[nodiscard]] Index threads() const {
    return ceil_div(marks.groups, groups_per_thread) * Marks::group;
  }

  KOKKOS_FUNCTION void operator()(Index thread) const {
    if (thread == 0) *selection.count = marks.ends[marks.groups - 1];
    const Index first_group = thread / Marks::group * groups_per_thread;
    const auto place = static_cast<int>(thread % Marks::group);
    Carry<typename Selection::Result> results[groups_per_thread];
    Index to[groups_per_thread];
    ASSAY_UNROLL
    for (int k = 0; k < groups_per_thread; ++k) {
      const Index group = lesser(first_group + k, marks.groups - 1);
      const Index i = lesser(group * Marks::group + place, selection.size - 1);
      const std::uint32_t from_here = marks.bits[group] >> place;
      results[k] = Carry(Selection::result(i, selection.in[i]));
      to[k] = marks.ends[group] - Kokkos::Experimental::popcount_builtin(from_here);
      if (group != first_group + k || from_here % 2 == 0) to[k] = selection.capacity;
    }
    ASSAY_UNROLL
    for (int k = 0; k < groups_per_thread; ++k) {
      if (to[k] < selection.capacity) selection.out[to[k]] = results[k].value;
    }
  }
};

struct MarksOfASelection;

/// `mark(marks)` must set those of all groups, and `scan(problem)` solve a ScanProblem.
template <class Exec, class Selection, class Mark, class Scan>
void select_by_marks(const Exec& exec, const Selection& selection, const Mark& mark,
                     const Scan& scan) {
  const Index groups = ceil_div(selection.size, Marks::group);
  const Scratch<MarksOfASelection, Exec> scratch(exec,
                                                 groups * (sizeof(Index) + sizeof(std::uint32_t)));
  Index* const ends = scratch.template as<Index>();
  const Marks marks{groups, ends, reinterpret_cast<std::uint32_t*>(ends + groups)};
  mark(marks);
  scan(ScanOfCounts<false>{ends, ends, groups, {}, {}});
  const WriteMarked<Selection> write{selection, marks};
  run_tasks("assay::copy_if::write", exec, write.threads(), write);
}

template <class Exec, class Selection>
void select_in_tasks(const Exec& exec, const Selection& selection) {
  select_by_marks(
      exec, selection,
      [&](const Marks& marks) {
        run_tasks("assay::copy_if::mark", exec, marks.groups,
                  MarkGroup<Selection>{selection, marks});
      },
      [&](const auto& counts) { scan_in_two_passes(exec, counts); });
}

}  // namespace assay::detail
