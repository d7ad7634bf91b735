// Scans into another type than the input's, and over memory that the input shares, against a model
// in 128 bits.

#include <assay/reduce.hpp>
#include <assay/reshape.hpp>
#include <assay/team_scan.hpp>

#include <climits>
#include <set>

#include "assay/testing/gpu.hpp"
#include "search.hpp"

namespace assay::test {
namespace {

/// The inclusive running sums of each row, or with an `init` the exclusive ones.
Wholes running_sums(const Wholes& terms, Index columns, std::optional<Whole> init = {}) {
  Wholes sums;
  Whole sum = 0;
  for (Index i = 0; i < std::ssize(terms); ++i) {
    if (i % columns == 0) sum = init.value_or(0);
    sums.push_back(init ? sum : sum + terms[i]);
    sum += terms[i];
  }
  return sums;
}

enum class Call { inclusive, exclusive, rows };

template <class Exec, class From, class To, Call C>
void scan_integers(Case& c) {
  const Index rows = C == Call::rows ? c.between("rows", 0, 40, {0, 1, 3}) : 1;
  const Index columns = c.length("columns", C == Call::rows ? 300 : 80'000);
  const Wholes terms = draw_wholes(c, "values", rows * columns, Limits::of<From>());
  std::optional<Whole> init;
  if (C == Call::exclusive)
    init = c.one_of("init", {0, -5, 32'000, (Index{1} << 31) - 9, Index{1} << 40});
  const Wholes sums = running_sums(terms, columns, init);
  bool fits = true;
  if constexpr (std::is_integral_v<To>) fits = Limits::of<To>().hold(sums);
  if (!fits && !detail::is_host<Exec>) Case::discard();  // A GPU refuses by ending the process.

  const auto in = wholes_on_device<Exec, From>(terms);
  ViewOn<To*, Exec> out("assay::test::out", terms.size());
  if constexpr (std::is_same_v<From, To>) {
    if (c.flag("in_place")) out = in;
  }
  const auto call = [&] {
    if constexpr (C == Call::inclusive) {
      inclusive_scan(Exec(), in, out);
    } else if constexpr (C == Call::exclusive) {
      exclusive_scan(Exec(), in, out, static_cast<Index>(*init));
    } else {
      row_scans(Exec(), reshape<From**>(in, rows, columns), reshape<To**>(out, rows, columns));
    }
  };
  const bool refused = is_refused(call, " fit the ");
  Case::expect(refused != fits, refused ? "it was refused" : "it was accepted");
  if (fits) expect_converted(to_host(out), sums);
}

/// Evenly spaced rows and columns of a common array.
struct Window {
  Index first, row_step, column_step;

  Window(Case& c, const std::string& name, Index rows, Index columns)
      : first(c.between(name + "_first", 0, 12, {0, 1, 2})) {
    const Index step = c.between(name + "_step", 1, 4, {1, 2});
    const Index gap = c.between(name + "_gap", 0, 6, {0, 1});
    const bool is_left = c.flag(name + "_left");
    row_step = is_left ? step : step * columns + gap;
    column_step = is_left ? step * rows + gap : step;
  }

  [[nodiscard]] Index at(Index row, Index column) const {
    return first + row * row_step + column * column_step;
  }

  template <class Exec>
  [[nodiscard]] auto of(const ViewOn<Index*, Exec>& memory, Index rows, Index columns) const {
    return ViewOn<Index**, Exec, Kokkos::LayoutStride>(
        memory.data() + first, Kokkos::LayoutStride(rows, row_step, columns, column_step));
  }
};

/// A call either gives what it would with the input elsewhere, or is refused and writes nothing.
template <class Exec>
void share_memory(Case& c) {
  const std::string_view call = c.word("call", {"inclusive_scan", "row_scans", "row_sums"});
  const Index rows = c.between("rows", 1, 4, {1, 2});
  const Index columns = call == "inclusive_scan" ? 1 : c.between("columns", 1, 4, {1, 2});
  const Index out_columns = call == "row_scans" ? columns : 1;
  const Window from(c, "in", rows, columns), to(c, "out", rows, out_columns);
  const Wholes before = draw_wholes(c, "values", 100, {-1000, 1000});
  Wholes after = before;
  std::set<Index> read, written;
  Whole sum = 0;
  for (Index row = 0; row < rows; ++row) {
    if (call != "inclusive_scan") sum = 0;
    for (Index column = 0; column < columns; ++column) {
      const Index place = to.at(row, std::min(column, out_columns - 1));
      after[place] = sum += before[from.at(row, column)];
      read.insert(from.at(row, column));
      written.insert(place);
    }
  }

  const auto memory = wholes_on_device<Exec, Index>(before);
  const auto in = from.of<Exec>(memory, rows, columns),
             out = to.of<Exec>(memory, rows, out_columns);
  const bool refused = is_refused(
      [&] {
        if (call == "inclusive_scan")
          inclusive_scan(Exec(), subview_at<1>(in, 0), subview_at<1>(out, 0));
        if (call == "row_scans") row_scans(Exec(), in, out);
        if (call == "row_sums") row_sums(Exec(), in, subview_at<1>(out, 0));
      },
      "overlap");
  const bool lie_apart = *read.rbegin() < *written.begin() || *written.rbegin() < *read.begin();
  Case::expect(!refused || !lie_apart, "views that lie apart were refused");
  expect_converted(to_host(memory), refused ? before : after);
}

struct Larger {
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return a < b ? b : a;
  }
};

ASSAY_TEST_SUITE(MixedScans, Backends);

TYPED_TEST(MixedScans, OfIntegersFitTheirOutputOrAreRefused) {
  using Exec = TypeParam;
  search_for_failure<Exec>(
      [](Case& c) {
        go_on_with_one(
            c, {{"int16", scan_integers<Exec, std::int16_t, std::int16_t, Call::exclusive>},
                {"int", scan_integers<Exec, int, int, Call::exclusive>},
                {"int64", scan_integers<Exec, std::int64_t, std::int64_t, Call::inclusive>},
                {"uint16_int", scan_integers<Exec, std::uint16_t, int, Call::exclusive>},
                {"int_unsigned", scan_integers<Exec, int, unsigned, Call::inclusive>},
                {"int64_int", scan_integers<Exec, std::int64_t, int, Call::rows>},
                {"int_float", scan_integers<Exec, int, float, Call::exclusive>},
                {"int64_double", scan_integers<Exec, std::int64_t, double, Call::inclusive>}});
      },
      300);
}

TYPED_TEST(MixedScans, OverSharedMemoryAreRightOrRefused) {
  search_for_failure<TypeParam>(share_memory<TypeParam>, 1000);
}

/// The sums of these climb to the largest int at `place`, and fall back, or with `excess` pass it.
std::vector<int> terms_with_a_peak(Index size, Index place, int excess) {
  std::vector<int> terms(size, 0);
  terms[0] = 7;
  terms[place] = INT_MAX - 7 + excess;
  if (place + 1 < size) terms[place + 1] = INT_MIN;
  return terms;
}

TYPED_TEST(MixedScans, ReachTheLimitOfTheirOwnType) {
  // An exclusive scan's results leave out the last term.
  for (const Index place : {1, 40'000, 99'999}) {
    const auto in =
        to_device<TypeParam>(terms_with_a_peak(100'000, place, place == 99'999 ? 1 : 0));
    exclusive_scan(TypeParam(), in, in, 0);
    EXPECT_EQ(to_host(in).back(), place == 99'999 ? 7 : -1) << place;
  }
}

ASSAY_TEST_SUITE(MixedScansDeathTest, Backends);

template <class Exec>
void scan_past_the_limit(Index place) {
  const auto in = to_device<Exec>(terms_with_a_peak(100'000, place, 1));
  inclusive_scan(Exec(), in, in);
  Exec().fence();
}

template <class Exec>
void scan_past_the_limit_in_a_team() {
  const auto levels = to_device<Exec>(terms_with_a_peak(100, 50, 1));
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, Kokkos::AUTO),
      KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& team) {
        team_scan(team, 0, 100, levels, levels);
      });
  Exec().fence();
}

TYPED_TEST(MixedScansDeathTest, RefuseToPassTheLimitOfTheirOwnType) {
  if constexpr (detail::is_host<TypeParam>) {
    for (const Index place : {1, 40'000, 99'999})
      EXPECT_REFUSED(scan_past_the_limit<TypeParam>(place), "does not fit");
  }
  if (!suite::admits_another_process(Kokkos::DefaultExecutionSpace()))
    GTEST_SKIP()
        << "The GPU is in exclusive-process mode, and a death test needs a second process.";
  if constexpr (!detail::is_host<TypeParam>) {
    EXPECT_DEATH(scan_past_the_limit<TypeParam>(99'999), "does not fit");
  }
  EXPECT_DEATH(scan_past_the_limit_in_a_team<TypeParam>(), "does not fit");
}

TYPED_TEST(MixedScans, NarrowNeitherATermNorTheStart) {
  using Exec = TypeParam;
  const auto terms = to_device<Exec>(std::vector{-1e8, 1e8 + 1, 0.0});
  const ViewOn<float*, Exec> out("assay::test::out", 3);
  exclusive_scan(Exec(), terms, out, 1e8 + 1);
  EXPECT_THAT(out, Holds<float>({1e8, 1, 1e8}));
  exclusive_scan(Exec(), terms, out, 0.0);
  EXPECT_THAT(out, Holds<float>({0, -1e8, 1}));
}

TYPED_TEST(MixedScans, RefuseAStartOrAnInputThatTheOutputCannotHold) {
  using Exec = TypeParam;
  const auto numbers = to_device<Exec>(std::vector<std::uint16_t>{3, 1, 300});
  const ViewOn<int*, Exec> out("assay::test::out", 3);
  EXPECT_REFUSED(exclusive_scan(Exec(), numbers, out, 0.5),
                 "init must fit the output's type, but it is 0.5");
  exclusive_scan(Exec(), numbers, out, 2.0);
  EXPECT_THAT(out, Holds<int>({2, 5, 6}));
  if constexpr (detail::is_host<Exec>) {
    const ViewOn<std::uint8_t*, Exec> bytes("bytes", 3);
    EXPECT_REFUSED(inclusive_scan(Exec(), numbers, bytes, Larger()), "does not fit");
    // The shortest input of this type whose sum can outgrow an int.
    const auto largest = to_device<Exec>(std::vector<std::uint16_t>(32'770, 65'535));
    const ViewOn<int*, Exec> offsets("offsets", largest.size());
    EXPECT_REFUSED(exclusive_scan(Exec(), largest, offsets, 0), "does not fit");
  }
}

}  // namespace
}  // namespace assay::test
