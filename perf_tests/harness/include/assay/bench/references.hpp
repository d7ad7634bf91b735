#pragma once

// The usual ways to say what an operation must compute. docs/own-rows.md is the guide.

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "assay/bench/interior.hpp"
#include "assay/bench/operation.hpp"
#include "assay/bench/trials.hpp"
#include "assay/bench/validation/view_trials.hpp"

namespace assay::bench {

namespace validation {

/// `expected` itself or, if it points to a member of `data`, that member.
template <class Data, class Expected>
const auto& expected_for([[maybe_unused]] const Data& data, const Expected& expected) {
  if constexpr (std::is_member_object_pointer_v<Expected>) {
    return data.*expected;
  } else {
    return expected;
  }
}

/// The Output of the view that `where` names in `data`.
template <class Exec, class Data, class View, class Expected>
auto output_in(const Data& data, const InteriorOf<Data, View>& where, const Expected& expected,
               const Tolerance& tolerance) {
  // It points to the member, and owns nothing.
  const std::shared_ptr<const View> view(std::shared_ptr<void>(), &(data.*where.member));
  return output_of<Exec>(view, expected_for(data, expected), tolerance, where.ghosts);
}

template <class Data, class AnyReference>
MakeTrial given(Data& data, const AnyReference& reference) {
  return [&data, &reference](RunVariant run) { return reference(data, std::move(run)); };
}

}  // namespace validation

/// The trial of a run that must write `expected(indices...)` to every element of `out`.
template <class Exec = suite::Backend, class View, class Expected>
Trial writing(const View& out, const Expected& expected, std::function<void()> run,
              const Tolerance& tolerance = {}) {
  const auto kept = std::make_shared<const View>(out);
  return validation::filling(validation::output_of<Exec>(kept, expected, tolerance, {}),
                             std::move(run));
}

/// `trial`, which must also leave `expected(indices...)` in every element of `out`.
template <class Exec = suite::Backend, class View, class Expected>
Trial also_writing(const View& out, const Expected& expected, const Trial& trial) {
  return validation::nested(writing<Exec>(out, expected, trial.run), trial);
}

/// The reference of an operation that sets every element of the view `out`, of any rank.
/// `expected` takes an element's indices, in a kernel on `Exec`; it may also point to a member of
/// `Data` that does, such as another view.
template <class Exec = suite::Backend, class Data, class View, class Expected>
Reference<Data> writes(View Data::* out, const Expected& expected,
                       const Tolerance& tolerance = {}) {
  const InteriorOf<Data, View> whole{out, {}};
  return [=](Data& data, RunVariant run) {
    return validation::filling(validation::output_in<Exec>(data, whole, expected, tolerance),
                               std::move(run));
  };
}

/// The same for an operation that sets the interior of a view, and leaves its ghost cells alone.
template <class Exec = suite::Backend, class Data, class View, class Expected>
Reference<Data> writes(const InteriorOf<Data, View>& out, const Expected& expected,
                       const Tolerance& tolerance = {}) {
  return [=](Data& data, RunVariant run) {
    const auto output = validation::output_in<Exec>(data, out, expected, tolerance);
    return validation::keeping_ghosts(output, validation::snapshot_of<Exec>(output.all()),
                                      validation::filling(output, std::move(run)));
  };
}

/// The reference of an operation that updates the interior of a view in place. Every run starts
/// from what `Data` was built with, and `expected` says what one run makes of that.
template <class Exec = suite::Backend, class Data, class View, class Expected>
Reference<Data> updates(const InteriorOf<Data, View>& state, const Expected& expected,
                        const Tolerance& tolerance = {}) {
  return [=](Data& data, RunVariant run) {
    const auto output = validation::output_in<Exec>(data, state, expected, tolerance);
    const auto start = validation::snapshot_of<Exec>(output.all());
    const Trial trial = validation::updating(output, start, std::move(run));
    return state.ghosts.empty() ? trial : validation::keeping_ghosts(output, start, trial);
  };
}

/// The same for a whole view.
template <class Exec = suite::Backend, class Data, class View, class Expected>
Reference<Data> updates(View Data::* state, const Expected& expected,
                        const Tolerance& tolerance = {}) {
  return updates<Exec>(InteriorOf<Data, View>{state, {}}, expected, tolerance);
}

/// The reference of an operation whose variants return a number. `expected` is that number, or
/// points to the member of the operation's data that holds it.
template <class Expected>
auto returns(const Expected& expected, const Tolerance& tolerance = {}) {
  return [=](const auto& data, RunVariant run) {
    return returning(suite::as_exact_number(validation::expected_for(data, expected)),
                     std::move(run), tolerance);
  };
}

/// The reference of an operation with several results, each of which has a reference of its own.
template <class... References>
auto together(References... references) {
  static_assert(sizeof...(References) > 0, "assay: together needs a reference to check by.");
  return [=](auto& data, RunVariant run) {
    return validation::passing_all({validation::given(data, references)...}, std::move(run));
  };
}

}  // namespace assay::bench
