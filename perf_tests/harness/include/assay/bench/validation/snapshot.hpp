#pragma once

// A copy of an output as it was before any run: the start of an update in place, and what ghost
// cells must still hold.

#include <string>

#include "assay/bench/trial.hpp"
#include "assay/testing/check_elements.hpp"

namespace assay::bench::validation {

template <class Elements>
struct CopyElements {
  Elements out;
  typename Elements::Value* copy;
  bool is_restoring;

  KOKKOS_FUNCTION void operator()(Index position) const {
    if (is_restoring) {
      out[out.box[position]] = copy[position];
    } else {
      copy[position] = out[out.box[position]];
    }
  }
};

/// Holds the elements that are not `inside` against their `copy`.
template <class Elements>
struct GhostComparison {
  Elements out;
  const typename Elements::Value* copy;
  suite::Box<Elements::rank> inside;

  [[nodiscard]] KOKKOS_FUNCTION bool is_right(Index position) const {
    const auto indices = out.box[position];
    if (inside.contains(indices)) return true;
    const auto value = out[indices];
    const auto original = copy[position];
    return suite::is_unchanged(value, original);
  }

  [[nodiscard]] KOKKOS_FUNCTION suite::Evidence evidence(Index position) const {
    return {suite::split(out[out.box[position]]), suite::split(copy[position])};
  }
};

template <class Exec, class Elements>
class Snapshot {
 public:
  explicit Snapshot(const Elements& all)
      : copy_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::validate::snapshot"),
              all.box.size()) {
    transfer(all, false);
  }

  void restore(const Elements& all) const { transfer(all, true); }

  [[nodiscard]] Fault changed_ghost(const Elements& all, const suite::Box<Elements::rank>& inside,
                                    const std::string& label) const {
    const Fault fault =
        suite::first_fault<Exec>(GhostComparison<Elements>{all, copy_.data(), inside}, label);
    return fault ? Fault("a ghost cell has changed: " + *fault) : fault;
  }

 private:
  void transfer(const Elements& all, bool is_restoring) const {
    suite::for_each_position<Exec>("assay::validate::copy", all.box.size(),
                                   CopyElements<Elements>{all, copy_.data(), is_restoring});
    Exec().fence("assay::validate::copy");
  }

  suite::Array<typename Elements::Value, Exec> copy_;
};

template <class Exec, class Elements>
Snapshot<Exec, Elements> snapshot_of(const Elements& all) {
  return Snapshot<Exec, Elements>(all);
}

}  // namespace assay::bench::validation
