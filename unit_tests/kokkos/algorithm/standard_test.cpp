// Kokkos's standard algorithms give what the standard library's give.

#include <Kokkos_StdAlgorithms.hpp>

#include "kokkos/algorithm/standard_calls.hpp"
#include "kokkos/support/team_shape.hpp"

namespace assay::test::algorithm {
namespace {

template <class Exec>
using Elements = Unmanaged<int*, Exec, Kokkos::LayoutStride>;

template <class Exec>
Elements<Exec> elements_of(const Arrangement& arrangement, int* memory) {
  return Elements<Exec>(memory, Kokkos::LayoutStride(arrangement.length(), arrangement.stride));
}

template <class Exec>
Index call_on_space(Case& /*c*/, const Arrangement& arrangement, int* memory) {
  const auto in =
      arrangement.from(Kokkos::Experimental::begin(elements_of<Exec>(arrangement, memory)));
#define CALL(function, ...) Kokkos::Experimental::function(Exec(), __VA_ARGS__)
  ASSAY_MAKE_THE_CALL;
#undef CALL
}

template <class Exec>
struct CallInTeam {
  Arrangement arrangement;
  Elements<Exec> elements;
  Index* numbers;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    numbers[team.team_rank()] = call(team);
  }

  KOKKOS_FUNCTION Index call(const Member<Exec>& team) const {
    const auto in = arrangement.from(Kokkos::Experimental::begin(elements));
#define CALL(function, ...) Kokkos::Experimental::function(team, __VA_ARGS__)
    ASSAY_MAKE_THE_CALL;
#undef CALL
  }
};

template <class Exec>
Index call_in_team(Case& c, const Arrangement& arrangement, int* memory) {
  const int threads = draw_usual_team_size<Exec>(c);
  const Array<Index> numbers(c, threads, unwritten);
  launch_teams<Exec>(
      {1, threads, 1},
      CallInTeam<Exec>{arrangement, elements_of<Exec>(arrangement, memory), numbers.data()});
  const std::vector<Index> all = numbers.read();
  expect_equal("what the team's threads got", all, std::vector(threads, all[0]));
  return all[0];
}

/// The few calls on two sequences have many more cases, so they get half of the search.
Calls draw_calls(Case& c) { return static_cast<Calls>(c.choice("sequences", {"one", "two"})); }

ASSAY_TEST_SUITE(KokkosAlgorithm, Backends);

ASSAY_PROPERTY(KokkosAlgorithm, AgreesWithTheStandardLibrary, 12'000) {
  check_standard_call(c, call_on_space<Exec>, 2100, draw_calls(c));
}

ASSAY_PROPERTY(KokkosAlgorithm, AgreesWithTheStandardLibraryInATeam, 8000) {
  check_standard_call(c, call_in_team<Exec>, 300, draw_calls(c));
}

/// Zero is not neutral for a maximum of negative numbers, and it would show in the result.
ASSAY_PROPERTY(KokkosAlgorithm, ReducesWithAnOperationThatHasNoZero, 40) {
  const bool is_transformed = c.flag("transform");
  const Index length = c.length("length", 5000);
  const Array<int> in(c, length, -5);
  const auto first =
      Kokkos::Experimental::begin(Elements<Exec>(in.data(), Kokkos::LayoutStride(length, 1)));
  const int largest =
      is_transformed ? Kokkos::Experimental::transform_reduce(Exec(), first, first + length, -100,
                                                              Largest(), Scramble())
                     : Kokkos::Experimental::reduce(Exec(), first, first + length, -100, Largest());
  c.known_defect("reduce-mixes-in-a-zero", largest == 0);
  expect_equal("the maximum", largest, length == 0 ? -100 : is_transformed ? Scramble()(-5) : -5);
}

}  // namespace
}  // namespace assay::test::algorithm
