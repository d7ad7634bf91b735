// The references of Assay::bench, searched over shapes and values, against plain models. The
// "variants" here copy a prepared result into the output, with or without a planted fault.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "assay/bench.hpp"
#include "support/backends.hpp"
#include "support/property/check.hpp"
#include "support/views.hpp"
#include "trial_steps.hpp"

namespace assay::test::searched_references {

using bench::Backend;
using bench::Fault;
using bench::Tolerance;

void search(void (*property)(Case&), int sweep_cases) {
  static const Target target{.backend = Backend::name(),
                             .kokkos_version = KOKKOS_VERSION,
                             .is_host = detail::is_host<Backend>,
                             .host_threads = bench::HostBackend().concurrency()};
  check_property(property, target, sweep_cases);
}

/// `wanted` is a part of the fault that the check must find, or empty if it must find none.
void expect_fault(const Fault& fault, const std::string& wanted) {
  Case::expect(wanted.empty() ? !fault : fault && fault->find(wanted) != std::string::npos,
               "the check said '" + fault.value_or("") + "', and should say '" + wanted + "'");
}

template <class T>
void overwrite(const ViewOn<T*, Backend>& view, std::vector<T>& values) {
  Kokkos::deep_copy(view, HostSpan<T>(values.data(), values.size()));
}

// Shapes.

struct Cell {
  Index offset = 0;  ///< In memory.
  int expected = 0;
  bool is_ghost = false;
  std::string indices;
};

/// A grid in memory that may have gaps. Its cells are listed with the last index counting fastest.
struct Shape {
  Kokkos::LayoutStride layout;
  std::vector<bench::GhostLayers> ghosts;
  std::vector<Cell> cells{Cell()};
  Index span = 1;
};

/// The indices as the digits of a number.
struct Digits {
  template <class... Indices>
  KOKKOS_FUNCTION Index operator()(Indices... indices) const {
    Index number = 0;
    ((number = 10 * number + indices), ...);
    return number;
  }
};

Shape draw_shape(Case& c, int rank, bool has_ghosts) {
  Shape shape;
  const std::string_view order = c.word("layout", {"right", "left", "strided"});
  for (int d = 0; d < rank; ++d) {
    const std::string digit = std::to_string(d);
    shape.layout.dimension[d] =
        rank > 3 ? 1 + d % 2 : c.between("extent" + digit, 0, 9, {4, 0, 1, 5});
    const auto layers = [&](const std::string& end) {
      return has_ghosts && (rank <= 3 || d == 1) ? c.between(end + digit, 0, 2, {0, 1}) : 0;
    };
    const Index before = layers("before");
    shape.ghosts.emplace_back(std::pair(before, layers("after")));
  }
  for (int step = 0; step < rank; ++step) {
    const int d = order == "left" ? step : rank - 1 - step;
    if (order == "strided") ++shape.span;
    shape.layout.stride[d] = shape.span;
    shape.span *= std::max<Index>(1, static_cast<Index>(shape.layout.dimension[d]));
  }
  for (int d = 0; d < rank; ++d) {
    const auto extent = static_cast<int>(shape.layout.dimension[d]);
    std::vector<Cell> finer;
    for (const Cell& cell : shape.cells) {
      for (int i = 0; i < extent; ++i) {
        finer.push_back(
            {cell.offset + i * static_cast<Index>(shape.layout.stride[d]), 10 * cell.expected + i,
             cell.is_ghost || i < shape.ghosts[d].before || i >= extent - shape.ghosts[d].after,
             cell.indices + (d > 0 ? ", " : "") + std::to_string(i)});
      }
    }
    shape.cells = finer;
  }
  return shape;
}

template <class Pointer>
struct Grid {
  using View = Kokkos::View<Pointer, Kokkos::LayoutStride, Backend::memory_space>;
  View cells;
};

/// How a fault names `cell`.
std::string place_of(const Cell& cell, int rank) {
  if (rank == 0) return "the value is ";
  return rank == 1 ? "index " + cell.indices + " is " : "index (" + cell.indices + ") is ";
}

template <class Pointer>
void finds_the_planted_fault(Case& c) {
  using Data = Grid<Pointer>;
  using T = typename Data::View::value_type;
  constexpr int rank = Data::View::rank();
  const bool is_update = c.flag("in_place");
  const bool has_ghosts = c.flag("ghosts");
  const std::string_view flaw = c.word("flaw", {"none", "skipped", "off_by_one", "ghost_written"});
  const Shape shape = draw_shape(c, rank, has_ghosts);

  const std::vector<T> start(shape.span, -3);
  const auto memory = to_device<Backend>(start);
  Data data{typename Data::View(memory.data(), shape.layout)};
  const bench::InteriorOf<Data, typename Data::View> inside{&Data::cells, shape.ghosts};
  const bench::Reference<Data> reference =
      is_update
          ? (has_ghosts ? bench::updates(inside, Digits()) : bench::updates(&Data::cells, Digits()))
          : (has_ghosts ? bench::writes(inside, Digits()) : bench::writes(&Data::cells, Digits()));

  if (std::ranges::all_of(shape.cells, &Cell::is_ghost)) {
    try {
      outcome(reference, data, [] {});
    } catch (const format::UsageError& error) {
      return expect_fault(error.what(), "has no element");
    }
    Case::fail("an output without elements was not refused");
  }
  std::vector<Cell> candidates = shape.cells;
  std::erase_if(candidates,
                [&](const Cell& cell) { return cell.is_ghost != (flaw == "ghost_written"); });
  if (candidates.empty()) Case::discard();
  const Cell victim = candidates[c.random_below(std::ssize(candidates))];

  const auto variant = [&] {
    std::vector<T> values = to_host(memory);
    for (const Cell& cell : shape.cells) {
      const bool is_victim = cell.offset == victim.offset;
      T& value = values[cell.offset];
      if (cell.is_ghost) {
        if (is_victim) value = 1;
      } else if (!is_victim || flaw != "skipped") {
        // An update is right only if it starts from -3 each time.
        const int error = is_victim && flaw == "off_by_one" ? 1 : 0;
        value = (is_update ? value + 3 : 0) + static_cast<T>(cell.expected + error);
      }
    }
    overwrite(memory, values);
  };
  const Fault fault = outcome(reference, data, variant, 2);
  expect_fault(fault, flaw == "none" ? "" : place_of(victim, rank));
  if (flaw == "skipped" && !is_update) expect_fault(fault, "it was never written");
  if (flaw == "ghost_written") expect_fault(fault, "a ghost cell has changed");
  Case::expect(!is_update || to_host(memory) == start,
               "the next row would start from other values");
}

void any_shape(Case& c) {
  const std::array instances{finds_the_planted_fault<int>, finds_the_planted_fault<double*>,
                             finds_the_planted_fault<int**>, finds_the_planted_fault<float***>,
                             finds_the_planted_fault<int********>};
  instances.at(c.choice("view", {"int_0d", "double_1d", "int_2d", "float_3d", "int_8d"}))(c);
}

TEST(ReferenceSearch, NamesThePlantedFaultInAnyShapeAndFindsNoOther) { search(any_shape, 1500); }

// Values. The model computes in a long double, which holds each of them without rounding.

using Wide = long double;

template <class T>
Wide lowest() {
  return static_cast<Wide>(std::numeric_limits<T>::lowest());
}

template <class T>
Wide highest() {
  return static_cast<Wide>(std::numeric_limits<T>::max());
}

/// The value of `T` that is nearest to `number`, but stays within the ends of an integer type.
template <class T>
T nearest(Wide number) {
  if constexpr (std::is_integral_v<T>) {
    if (std::isnan(number)) return T();
    number = std::clamp(number, lowest<T>(), highest<T>());
  }
  return static_cast<T>(number);
}

/// An expected value at an edge of some type, and a result that is the same or close by.
struct Pair {
  Wide expected, result;
  Tolerance tolerance;

  explicit Pair(Case& c) {
    const Wide infinity = std::numeric_limits<Wide>::infinity();
    const Wide nan = std::numeric_limits<Wide>::quiet_NaN();
    const std::vector<Wide> edges{0,           1,           2.5,     127,         255,
                                  0x1p24L + 1, 0x1p31L - 1, 0x1p32L, 0x1p53L + 1, 0x1p63L - 1,
                                  0x1p63L,     0x1p64L - 1, 0x1p64L, 1e-42,       1e-310,
                                  1e300,       infinity,    nan};
    expected = edges[c.between("edge", 0, std::ssize(edges) - 1,
                               tabulate<Index>(std::ssize(edges), std::identity()))];
    if (c.flag("negative")) expected = -expected;
    result = expected + static_cast<Wide>(c.between("error", -300, 300, {0, 1, -1, 100}));
    if (c.flag("wrapped")) result += expected < 0 ? 0x1p64L : -0x1p64L;
    // These are so odd that no distance lies within a rounding error of the limit.
    const std::array tolerances{Tolerance(), Tolerance::absolute(1.37), Tolerance(1.37e-3),
                                Tolerance::absolute(0.37) + Tolerance::relative(0.731)};
    tolerance = tolerances.at(c.choice("tolerance", {"none", "absolute", "relative", "both"}));
  }
};

bool model_accepts(Wide result, Wide expected, const Tolerance& tolerance) {
  if (std::isinf(result) || std::isinf(expected)) return result == expected;
  return std::abs(result - expected) <= tolerance.amount + tolerance.share * std::abs(expected);
}

template <class T>
struct Scalars {
  ViewOn<T*, Backend> out{"out", 1};
};

template <class T>
struct Constant {
  T value;
  KOKKOS_FUNCTION T operator()(Index /*i*/) const { return value; }
};

template <class T, class Expected>
void judges_as_the_model(Case& c) {
  const Pair pair(c);
  const auto result = nearest<T>(pair.result);
  const auto expected = nearest<Expected>(pair.expected);
  Scalars<T> data;

  const bool is_right = model_accepts(result, expected, pair.tolerance);
  expect_fault(outcome(bench::returns(expected, pair.tolerance), data, [=] { return result; }),
               is_right ? "" : "it returned " + suite::to_text(result) + ", expected");

  // A real element can be no closer than its type allows, but an overflow is not close.
  bool is_right_element = is_right;
  if constexpr (std::is_floating_point_v<T>) {
    const auto rounded = static_cast<T>(expected);
    is_right_element = model_accepts(result, rounded, pair.tolerance) &&
                       std::isinf(rounded) == std::isinf(static_cast<Wide>(expected));
  }
  const auto writes = bench::writes(&Scalars<T>::out, Constant<Expected>{expected}, pair.tolerance);
  expect_fault(outcome(writes, data, [] {}), "it was never written");
  // Where every value of the type is close enough, one must still be the mark.
  if (model_accepts(lowest<T>(), expected, pair.tolerance) &&
      model_accepts(highest<T>(), expected, pair.tolerance)) {
    return;
  }
  expect_fault(outcome(writes, data, [&] { Kokkos::deep_copy(data.out, result); }),
               is_right_element ? "" : "index 0 is " + suite::to_text(result) + ", expected");
}

void any_values(Case& c) {
  using std::int64_t, std::uint64_t;
  const std::array instances{
      judges_as_the_model<int64_t, int64_t>,  judges_as_the_model<int64_t, uint64_t>,
      judges_as_the_model<uint64_t, int64_t>, judges_as_the_model<uint64_t, double>,
      judges_as_the_model<std::int8_t, int>,  judges_as_the_model<int, float>,
      judges_as_the_model<bool, int>,         judges_as_the_model<float, double>,
      judges_as_the_model<double, double>,    judges_as_the_model<double, int64_t>};
  instances.at(c.choice(
      "types", {"int64_int64", "int64_uint64", "uint64_int64", "uint64_double", "int8_int",
                "int_float", "bool_int", "float_double", "double_double", "double_int64"}))(c);
}

TEST(ReferenceSearch, JudgesAnyValueAsWiderArithmeticDoes) { search(any_values, 2000); }

}  // namespace assay::test::searched_references
