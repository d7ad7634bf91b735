// copy_if, indices_if and offsets, against loops.

#include <assay/copy_if.hpp>
#include <assay/scan.hpp>

#include "search.hpp"

namespace assay::test {
namespace {

struct Below {
  int limit;

  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& value) const {
    return static_cast<int>(value) < limit;
  }
};

/// A value of many bytes, with no default constructor.
template <int Words>
struct Particle {
  int words[Words];

  KOKKOS_FUNCTION explicit Particle(int first) {
    for (int i = 0; i < Words; ++i) words[i] = first + 1000 * i;
  }
  KOKKOS_FUNCTION explicit operator int() const { return words[0]; }
};

enum class Way { copy, indices, portable, in_teams };

template <class T, class Exec>
ViewOn<T*, Exec, Kokkos::LayoutStride> every(Index step, Index count, const ViewOn<T*, Exec>& all) {
  return ViewOn<T*, Exec, Kokkos::LayoutStride>(all.data() + 1, Kokkos::LayoutStride(count, step));
}

/// Both arrays start with an element that the call isn't given, so they are not aligned.
template <class Exec, class From, class To, Way W, bool HasGaps = false>
void select_some(Case& c) {
  const Index size = c.length("size", sizeof(From) <= 8 ? 700'001 : 9001);
  const Below keep{static_cast<int>(c.one_of("percent", {50, 0, 1, 99, 100}))};
  const Index step = HasGaps ? 2 : 1;
  const auto values =
      tabulate<From>(1 + size * step, [&](Index) { return static_cast<int>(c.random_below(100)); });
  std::vector<To> kept;
  for (Index i = 0; i < size; ++i) {
    if (!keep(values[1 + i * step])) continue;
    if constexpr (W == Way::indices) {
      kept.push_back(static_cast<To>(i));
    } else {
      kept.push_back(values[1 + i * step]);
    }
  }
  const Index room = std::max<Index>(0, std::ssize(kept) + c.one_of("spare", {0, 40, -1, -5000}));
  std::vector<To> expected(1 + (room + 50) * step, To(-1));
  const auto all_in = to_device<Exec>(values);
  const auto all_out = to_device<Exec>(expected);
  for (Index i = 0; i < std::min(room, std::ssize(kept)); ++i) expected[1 + i * step] = kept[i];

  Index count = -1;
  if constexpr (W == Way::portable || W == Way::in_teams) {
    if (size == 0) Case::discard();
    count = detail::awaited<Index>("assay::test::select", Exec(), [&](Index* place) {
      using Kernels =
          std::conditional_t<W == Way::portable, detail::PortableKernels, detail::GpuKernels>;
      Kernels::select(Exec(), detail::Selection<To, const From*, To*, Below, false>{
                                  all_in.data() + 1, size, keep, all_out.data() + 1, room, place});
    });
  } else {
    const auto part = [](const auto& all, Index length) {
      if constexpr (HasGaps) {
        return every(2, length, all);
      } else {
        return subview_at<0>(all, Kokkos::pair<Index, Index>(1, 1 + length));
      }
    };
    const auto in = part(all_in, size);
    const auto out = part(all_out, room);
    const auto call = [&] {
      if constexpr (W == Way::indices) {
        count = indices_if(Exec(), in, out, keep);
      } else {
        count = assay::copy_if(Exec(), in, out, keep);
      }
    };
    const bool refused = is_refused(call, std::to_string(kept.size()) + " elements are kept");
    Case::expect(refused == (room < std::ssize(kept)),
                 refused ? "it was refused" : "it was accepted");
    if (refused) count = std::ssize(kept);
  }
  expect_same<Index>("the count", {count}, {std::ssize(kept)});
  std::vector<To> actual = expected;
  Kokkos::deep_copy(HostSpan<To>(actual.data(), actual.size()), all_out);
  expect_same("the output", actual, expected);
}

template <class Exec, class Count, class Offset>
void find_offsets(Case& c) {
  const Index size = c.length("size", 70'001);
  const Wholes counts = draw_wholes(c, "counts", size, Limits::of<Count>());
  Wholes model{0};
  for (const Whole count : counts) model.push_back(model.back() + count);
  const bool fits = Limits::of<Offset>().hold(model);
  // A GPU's scan refuses by ending the process.
  if (!detail::is_host<Exec> && !Limits::of<Offset>().hold(Wholes(model.begin(), model.end() - 1)))
    Case::discard();
  Wholes with_a_spare = counts;
  with_a_spare.push_back(1);
  const auto memory = wholes_on_device<Exec, Count>(with_a_spare);
  ViewOn<Offset*, Exec> out("assay::test::offsets", size + 1);
  if constexpr (std::is_same_v<Count, Offset>) {
    if (c.flag("in_place")) out = memory;
  }
  Offset total = 0;
  const bool refused = is_refused(
      [&] {
        total = offsets(Exec(), subview_at<0>(memory, Kokkos::pair<Index, Index>(0, size)), out);
      },
      "does not fit");
  Case::expect(refused != fits, refused ? "it was refused" : "it was accepted");
  if (refused) return;
  expect_converted(to_host(out), model);
  expect_converted(std::vector{total}, {model.back()});
}

ASSAY_TEST_SUITE(Selections, Backends);

TYPED_TEST(Selections, KeepTheirOrderAndWriteNothingElse) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(
            c, {{"double", select_some<Exec, double, double, Way::copy>},
                {"int8_into_int_with_gaps", select_some<Exec, std::int8_t, int, Way::copy, true>},
                {"indices", select_some<Exec, float, int, Way::indices>},
                {"44_bytes", select_some<Exec, Particle<11>, Particle<11>, Way::copy>},
                {"portable", select_some<Exec, int, int, Way::portable>},
                {"in_teams", select_some<Exec, int, int, Way::in_teams>}});
      },
      200);
}

TYPED_TEST(Selections, TakeALengthAndRefuseMisuse) {
  const TypeParam exec;
  const auto out = to_device<TypeParam>(std::vector<std::int8_t>(4, -1));
  EXPECT_EQ(indices_if(exec, 128, out, Below{3}), 3);
  EXPECT_THAT(out, Holds<std::int8_t>({0, 1, 2, -1}));
  EXPECT_REFUSED(indices_if(exec, 129, out, Below{3}), "can't hold 128");
  EXPECT_REFUSED(indices_if(exec, -1, out, Below{3}), "a length of 0 or more");
  EXPECT_REFUSED(assay::copy_if(exec, out, out, Below{3}), "must lie apart");
}

TYPED_TEST(Selections, OffsetsEndWithTheTotalOrAreRefused) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(c, {{"int", find_offsets<Exec, int, int>},
                           {"uint32", find_offsets<Exec, std::uint32_t, std::uint32_t>},
                           {"int_into_int64", find_offsets<Exec, int, Index>}});
      },
      150);
  const auto five = to_device<Exec>(std::vector(5, 1));
  const auto part = [&](int begin, int end) {
    return subview_at<0>(five, Kokkos::pair(begin, end));
  };
  EXPECT_REFUSED(offsets(Exec(), part(0, 2), part(3, 5)), "one more output element");
  EXPECT_REFUSED(offsets(Exec(), part(2, 3), part(1, 3)), "lie apart");
}

}  // namespace
}  // namespace assay::test
