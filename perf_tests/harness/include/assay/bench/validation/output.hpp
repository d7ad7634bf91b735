#pragma once

// The view that an operation writes or updates, or the part of it that lies inside ghost cells.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "assay/bench/interior.hpp"
#include "assay/bench/validation/fingerprint.hpp"
#include "assay/format/exit_status.hpp"
#include "assay/testing/check_elements.hpp"

namespace assay::bench::validation {

/// An output and what is expected of it. It looks at the view anew for every step, because a
/// variant may swap it with another or allocate it again.
template <class Exec, class View, class Expected>
class Output {
 public:
  using Elements = decltype(suite::elements_of<Exec>(std::declval<View>()));

  /// Throws a UsageError if the two can't be compared, or trivially agree.
  Output(const std::shared_ptr<const View>& view, const Expected& expected,
         const Tolerance& tolerance, const std::vector<GhostLayers>& ghosts)
      : view_(view),
        expected_(expected),
        tolerance_(tolerance),
        all_(suite::elements_of<Exec>(*view).box),
        inside_(all_) {
    for (int d = 0; d != Elements::rank && !ghosts.empty(); ++d) {
      if (ghosts[d].before < 0 || ghosts[d].after < 0) refuse("has a negative number of ghosts");
      inside_.first.of[d] = ghosts[d].before;
      inside_.count.of[d] =
          std::max<Index>(0, all_.count.of[d] - ghosts[d].before - ghosts[d].after);
    }
    if (view->data() == nullptr || all_.size() == 0) {
      refuse("has no element to check. Allocate it when the operation's data is built");
    }
    if (inside_.size() == 0) refuse("has no element inside its ghost cells");
    if constexpr (Kokkos::is_view_v<Expected>) {
      require_usable(expected);
      fingerprint_ = fingerprint<Exec>(expected_, inside_);
    }
  }

  /// With the ghost cells.
  [[nodiscard]] Elements all() const {
    const Elements elements = suite::elements_of<Exec>(*view_);
    if (elements.box.count != all_.count) {
      throw std::runtime_error("the variant has changed the extents of " + name());
    }
    return elements;
  }

  [[nodiscard]] const auto& inside() const { return inside_; }

  void mark_unwritten() const { suite::mark_all_unwritten<Exec>(comparison(true)); }

  /// `was_marked` says whether mark_unwritten came before the runs.
  [[nodiscard]] Fault check(bool was_marked) const {
    if constexpr (Kokkos::is_view_v<Expected>) {
      // They may be an input too. A copy in the wrong direction then makes the two agree.
      if (fingerprint<Exec>(expected_, inside_) != fingerprint_) {
        return "the variant has changed the expected values of " + name();
      }
    }
    return suite::first_fault<Exec>(comparison(was_marked), label());
  }

  [[nodiscard]] std::string label() const { return view_->label(); }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw format::UsageError(name() + " " + cause);
  }

 private:
  [[nodiscard]] suite::Comparison<Elements, Expected> comparison(bool was_marked) const {
    Elements elements = all();
    elements.box = inside_;
    return {elements, expected_, tolerance_, was_marked};
  }

  [[nodiscard]] std::string name() const {
    return label().empty() ? "the output" : "the output " + label();
  }

  void require_usable(const Expected& expected) const {
    static_assert(Expected::rank() == View::rank(),
                  "assay: the view of expected values needs the rank of the output.");
    if (static_cast<const void*>(expected.data()) == view_->data()) {
      refuse(
          "is also the view of its expected values. Allocate those apart: on a host, "
          "create_mirror_view returns the view itself, and create_mirror a new one");
    }
    for (int d = 0; d != Elements::rank; ++d) {
      const auto extent = static_cast<Index>(expected.extent(d));
      if (extent >= inside_.first.of[d] + inside_.count.of[d]) continue;
      refuse("has an extent of " + std::to_string(all_.count.of[d]) + " in dimension " +
             std::to_string(d) + ", but its expected values only one of " + std::to_string(extent));
    }
  }

  std::shared_ptr<const View> view_;
  Expected expected_;
  Tolerance tolerance_;
  suite::Box<Elements::rank> all_, inside_;
  std::uint64_t fingerprint_ = 0;
};

template <class Expected, class Exec>
concept ViewOutOfReach =
    Kokkos::is_view_v<Expected> &&
    !Kokkos::SpaceAccessibility<Exec, typename Expected::memory_space>::accessible;

/// `expected` itself or, if it is a view that kernels on `Exec` can't read, a copy that they can.
template <class Exec, class Expected>
auto readable_on(const Expected& expected) {
  if constexpr (ViewOutOfReach<Expected, Exec>) {
    return Kokkos::create_mirror_view_and_copy(typename Exec::memory_space(), expected);
  } else {
    return expected;
  }
}

template <class Exec, class View, class Expected>
auto output_of(const std::shared_ptr<const View>& view, const Expected& expected,
               const Tolerance& tolerance, const std::vector<GhostLayers>& ghosts) {
  Kokkos::fence("assay::validate");  // The data may have been built on any instance.
  using Readable = decltype(readable_on<Exec>(expected));
  return Output<Exec, View, Readable>(view, readable_on<Exec>(expected), tolerance, ghosts);
}

}  // namespace assay::bench::validation
