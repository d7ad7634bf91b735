// What users' own rows need of a reference beyond ours. reference_properties_test.cpp searches the
// same calls over many shapes and values.

#include <climits>
#include <cmath>

#include "assay/bench.hpp"
#include "support/backends.hpp"
#include "trial_steps.hpp"

namespace assay::test {
namespace {

using bench::Tolerance;
using testing::HasSubstr;
using testing::Optional;
using testing::ThrowsMessage;

struct Plane {
  double factor = 1;
  KOKKOS_FUNCTION double operator()(Index i, Index j) const {
    return factor * static_cast<double>(1 + 10 * i + j);
  }
};

template <class Exec>
struct Grids {
  Kokkos::View<double**, Kokkos::LayoutLeft, Exec> out{"out", 3, 5};
  Kokkos::View<double**, Kokkos::LayoutRight, Exec> right{"right", 3, 5};
  Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::HostSpace> model{"model", 3, 5};
};

/// Arrays on the benchmarks' backend.
struct Lines {
  bench::Array<long> out{"out", 6};
  bench::Array<long> in{"in", 6};
  bench::Array<double> state{"state", 6};
  bench::Array<double> other_state{"other_state", 6};
  bench::Array<double> model{"model", 6};
  long total = 42;

  Lines() {
    Kokkos::deep_copy(in, 7);
    Kokkos::deep_copy(model, 1);
  }
};

template <class View>
struct AddOne {
  View view;
  KOKKOS_FUNCTION void operator()(Index i) const { view(i) += 1; }
};

template <class View>
void add_one(const View& view) {
  Kokkos::parallel_for("assay::test::add_one", detail::Range<bench::Backend>(0, view.size()),
                       AddOne<View>{view});
}

ASSAY_TEST_SUITE(References, Backends);

TYPED_TEST(References, CompareAnyRankAndLayoutWithinTheTolerance) {
  using Data = Grids<TypeParam>;
  Data data;
  suite::fill<TypeParam>(data.right, Plane());
  const auto writing = [&](double factor) {
    return [&data, factor] { return suite::fill<TypeParam>(data.out, Plane{factor}), 0.0; };
  };
  const auto exactly = bench::writes<TypeParam>(&Data::out, &Data::right);
  const auto nearly = bench::writes<TypeParam>(&Data::out, Plane(), 1e-6);
  EXPECT_EQ(outcome(exactly, data, writing(1)), std::nullopt);
  EXPECT_THAT(outcome(exactly, data, writing(1 + 1e-7)), Optional(HasSubstr("0 of 15")));
  EXPECT_EQ(outcome(nearly, data, writing(1 + 1e-7)), std::nullopt);
  EXPECT_THAT(outcome(nearly, data, writing(1 - 1e-5)), Optional(HasSubstr("0 of 15")));
  EXPECT_THAT(outcome(nearly, data, [] { return 0.0; }),
              Optional(HasSubstr("index (0, 0) is nan, expected 1: it was never written (0 of 15 "
                                 "elements are right in out)")));
  const auto spoiling_one = [&] {
    writing(1)();
    Kokkos::deep_copy(Kokkos::subview(data.out, 1, 2), 0);
    return 0.0;
  };
  EXPECT_THAT(outcome(exactly, data, spoiling_one),
              Optional(HasSubstr("index (1, 2) is 0, expected 13")));
}

TYPED_TEST(References, ReadExpectedValuesThatAModelLeftOnTheHost) {
  using Data = Grids<TypeParam>;
  Data data;
  for (Index i = 0; i < 15; ++i) data.model(i / 5, i % 5) = Plane()(i / 5, i % 5);
  const auto reference = bench::writes<TypeParam>(&Data::out, &Data::model);
  EXPECT_EQ(outcome(reference, data, [&] { suite::fill<TypeParam>(data.out, Plane()); }),
            std::nullopt);
  EXPECT_NE(outcome(reference, data, [&] { suite::fill<TypeParam>(data.out, Plane{2}); }),
            std::nullopt);
}

TEST(WrittenView, IsWrongIfNothingWasWrittenWhateverIsExpected) {
  Lines data;
  for (const long expected : {LONG_MAX, LONG_MIN, 0L, bench::Poison<long>().value}) {
    Kokkos::deep_copy(data.in, expected);
    const auto reference = bench::writes(&Lines::out, &Lines::in);
    EXPECT_EQ(outcome(reference, data, [&] { Kokkos::deep_copy(data.out, expected); }),
              std::nullopt);
    EXPECT_THAT(outcome(reference, data, [] {}), Optional(HasSubstr("it was never written")));
  }
}

TEST(WrittenView, IsCheckedToTheEndsOfEachThreadsStretches) {
  for (const Index size : {4095, 4096, 4097, 3 * 4096 + 1}) {
    Lines data;
    data.out = bench::Array<long>("out", size);
    data.in = bench::make_array<long>("in", size, bench::Noise{40});
    const auto copying = [&](Index count) {
      const auto part = Kokkos::make_pair(Index{0}, count);
      return outcome(bench::writes(&Lines::out, &Lines::in), data, [&] {
        Kokkos::deep_copy(Kokkos::subview(data.out, part), Kokkos::subview(data.in, part));
      });
    };
    EXPECT_EQ(copying(size), std::nullopt);
    EXPECT_THAT(copying(size - 1),
                Optional(HasSubstr("index " + std::to_string(size - 1) + " is")));
  }
}

TEST(WrittenView, IsWrongIfTheVariantChangesWhatItIsHeldAgainst) {
  Lines data;
  EXPECT_THAT(outcome(bench::writes(&Lines::out, &Lines::in), data,
                      [&] { Kokkos::deep_copy(data.in, data.out); }),
              Optional(HasSubstr("has changed the expected values of the output out")));
}

TEST(WrittenView, IsRefusedIfItsCheckCouldNotFail) {
  const auto expect_refused = [](const char* cause, const bench::Reference<Lines>& reference,
                                 void (*spoil)(Lines&)) {
    Lines data;
    spoil(data);
    EXPECT_THAT([&] { reference(data, [] {}); },
                ThrowsMessage<format::UsageError>(HasSubstr(cause)));
  };
  const auto copies = bench::writes(&Lines::out, &Lines::in);
  expect_refused("no element to check", copies, [](Lines& d) { d.out = {}; });
  expect_refused("also the view of its expected values", copies, [](Lines& d) { d.in = d.out; });
  expect_refused("an extent of 6 in dimension 0, but its expected values only one of 5", copies,
                 [](Lines& d) { d.in = bench::Array<long>("in", 5); });
  expect_refused("a negative number of ghosts",
                 bench::writes(bench::interior(&Lines::out, -1), &Lines::in), [](Lines&) {});
  expect_refused("a variant that does nothing would pass",
                 bench::updates(&Lines::state, &Lines::model, Tolerance::absolute(1)),
                 [](Lines&) {});
  for (const double bad : {-1e-9, HUGE_VAL, std::nan("")}) {
    EXPECT_THROW(Tolerance::absolute(bad), format::UsageError);
    EXPECT_THROW(bench::returns(1, bad), format::UsageError);
  }
}

TEST(UpdatedView, MayBeSwappedWithAnotherButNotResized) {
  Lines data;
  const auto reference = bench::updates(&Lines::state, &Lines::model);
  const auto step_and_swap = [&] {
    Kokkos::deep_copy(data.other_state, data.state);
    add_one(data.other_state);
    std::swap(data.state, data.other_state);
  };
  EXPECT_EQ(outcome(reference, data, step_and_swap, 3), std::nullopt);
  EXPECT_THAT([&] { outcome(reference, data, [&] { data.state = bench::Array<double>("u", 2); }); },
              ThrowsMessage<std::runtime_error>(HasSubstr("has changed the extents")));
}

TEST(SeveralResults, MustEachBeRightAfterOneCallOfTheVariant) {
  Lines data;
  const bench::Reference<Lines> all =
      bench::together(bench::updates(&Lines::state, &Lines::model), bench::returns(&Lines::total),
                      bench::writes(&Lines::out, &Lines::in));
  int calls = 0;
  const auto omitting = [&](std::string_view part) {
    return outcome(
        all, data,
        [&] {
          ++calls;
          if (part != "update") add_one(data.state);
          if (part != "copy") Kokkos::deep_copy(data.out, data.in);
          return part != "total" ? 42 : 0;
        },
        2);
  };
  EXPECT_EQ(omitting("nothing"), std::nullopt);
  EXPECT_EQ(calls, 2);
  EXPECT_THAT(omitting("update"), Optional(HasSubstr("index 0 is 0, expected 1")));
  EXPECT_THAT(omitting("copy"), Optional(HasSubstr("never written")));
  EXPECT_THAT(omitting("total"), Optional(HasSubstr("it returned 0, expected 42")));
}

TEST(ReturnedValue, KeepsEveryDigitOfAnInteger) {
  int data = 0;
  static constexpr Index large = (Index{1} << 60) + 1;
  EXPECT_EQ(outcome(bench::returns(large), data, [] { return large; }), std::nullopt);
  EXPECT_EQ(outcome(bench::returns(large), data, [] { return large + 100; }),
            "it returned 1152921504606847077, expected 1152921504606846977");
  EXPECT_EQ(outcome(bench::returns(0), data, [] {}), "it returned nothing, expected 0");
}

TEST(Noise, HasNoMoreBitsThanAskedFor) {
  for (int bits = 0; bits < 64; ++bits) {
    Index all = 0;
    for (Index i = 0; i < 100; ++i) all |= bench::Noise{bits}(i);
    EXPECT_EQ(static_cast<std::uint64_t>(all), (std::uint64_t{1} << bits) - 1) << bits;
  }
}

TEST(ReturnedValue, MayBeOffByTheToleranceAlone) {
  int data = 0;
  EXPECT_EQ(outcome(bench::returns(100, 0.01), data, [] { return 100.9; }), std::nullopt);
  EXPECT_NE(outcome(bench::returns(100, 0.01), data, [] { return 101.1; }), std::nullopt);
  EXPECT_NE(outcome(bench::returns(HUGE_VAL, 0.01), data, [] { return 1.0; }), std::nullopt);
}

}  // namespace
}  // namespace assay::test
