#include "families/mdrange/boxes.hpp"

#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/haystack.hpp"
#include "families/mdrange/grid.hpp"
#include "families/reduce/sum_data.hpp"
#include "native/algorithms.hpp"

namespace assay::bench::mdrange {

/// The function of every row, and its three reductions as Kokkos takes them.
template <class View, class Dimensions = std::make_index_sequence<View::rank()>>
struct ValueAt;

template <class View, std::size_t... D>
struct ValueAt<View, std::index_sequence<D...>> {
  using Least = Kokkos::MinLoc<double, int>;
  View field;

  KOKKOS_FUNCTION double operator()(typename detail::OnceFor<int, D>::type... at) const {
    return field(at...);
  }

  struct Add {
    View field;
    KOKKOS_FUNCTION void operator()(typename detail::OnceFor<int, D>::type... at,
                                    double& sum) const {
      sum += field(at...);
    }
  };
  struct KeepLeast {
    View field;
    KOKKOS_FUNCTION void operator()(typename detail::OnceFor<int, D>::type... at,
                                    double& least) const {
      least = Kokkos::min(least, field(at...));
    }
  };
  struct KeepPlace {
    View field;
    KOKKOS_FUNCTION void operator()(typename detail::OnceFor<int, D>::type... at,
                                    Least::value_type& least) const {
      const double& value = field(at...);
      if (value < least.val) least = {value, static_cast<int>(&value - field.data())};
    }
  };

  [[nodiscard]] auto policy() const {
    if constexpr (View::rank() == 1) {
      return Kokkos::RangePolicy<Backend>(0, field.extent_int(0));
    } else {
      return whole_of(field);
    }
  }
  [[nodiscard]] Index offset_of(const Kokkos::Array<std::int64_t, View::rank()>& place) const {
    return ((place[D] * static_cast<Index>(field.stride(D))) + ...);
  }
};

using Summed = SumData<double, Backend>;

template <class Layout = Backend::array_layout, std::size_t Rank>
auto function_of(const Array<double>& flat, const std::array<int, Rank>& extents) {
  return ValueAt<Field<Rank, Layout>>{as_field<Layout>(flat, extents)};
}

template <Order O, class Function>
double library_sum(const Function& f) {
  return assay::sum<O>(Backend(), box_of(f.field), f);
}

/// Kokkos's own reductions take long to compile, so only some ranks are `WithKokkos`.
template <bool WithKokkos, std::size_t Rank>
void add_box(Family& family, const std::string& shape, const std::array<int, Rank>& n) {
  using Function = ValueAt<Field<Rank>>;
  const Index size = points_in(n);
  auto sum = through_memory<Summed>(("sum_" + shape).c_str(), "double", size, 8 * size, 16 * size,
                                    returns(&Summed::sum));
  auto least = through_memory<Haystack>(("min_" + shape).c_str(), "double", size, 8 * size,
                                        8 * size, finds_least);
  auto place = through_memory<Haystack>(("min_place_" + shape).c_str(), "double", size, 8 * size,
                                        8 * size, finds_needle);
  sum.by_default = place.by_default = false;
  least.by_default = shape == "3d";
  if constexpr (WithKokkos) {
    family.add(sum, variants::kokkos(), [n](const Summed& d) {
      const Function f = function_of(d.a, n);
      double total = 0;
      Kokkos::parallel_reduce("assay::box", f.policy(), typename Function::Add{f.field}, total);
      return total;
    });
    family.add(sum, {"reproducible"}, [n](const Summed& d) {
      return library_sum<Order::reproducible>(function_of(d.a, n));
    });
    family.add(least, variants::kokkos(), [n](const Haystack& d) {
      const Function f = function_of(d.values, n);
      double value = 0;
      Kokkos::parallel_reduce("assay::box", f.policy(), typename Function::KeepLeast{f.field},
                              Kokkos::Min<double>(value));
      return value;
    });
    family.add(place, variants::kokkos(), [n](const Haystack& d) {
      const Function f = function_of(d.values, n);
      typename Function::Least::value_type found;
      Kokkos::parallel_reduce("assay::box", f.policy(), typename Function::KeepPlace{f.field},
                              typename Function::Least(found));
      return found.loc;
    });
  }
  add_native(family, sum,
             [size](auto& peers, const Summed& d) { return peers.sum(d.a.data(), size); });
  family.add(sum, variants::tuned(sum_spelling),
             [n](const Summed& d) { return library_sum<Order::fast>(function_of(d.a, n)); });
  add_native(family, least, [size](auto& peers, const Haystack& d) {
    return native::minimum(peers, d.values.data(), size);
  });
  family.add(least, variants::tuned(extreme_spelling), [n](const Haystack& d) {
    const Function f = function_of(d.values, n);
    return assay::minimum(Backend(), box_of(f.field), f);
  });
  add_native(family, place, [size](auto& peers, const Haystack& d) {
    return native::min_element(peers, d.values.data(), size);
  });
  family.add(place, variants::tuned(extreme_spelling), [n](const Haystack& d) {
    const Function f = function_of(d.values, n);
    return f.offset_of(assay::minimum_with_place(Backend(), box_of(f.field), f).place);
  });
}

/// A box of 1,000 points, whose sum stays on the device.
struct SmallBox : Summed {
  struct Total {
    Index value;
    KOKKOS_FUNCTION Index operator()(Index /*only*/) const { return value; }
  };

  Array<double> out = make_array<double>("assay::box::out", 1, Poison<double>());
  Kokkos::View<double, Backend::memory_space> result{out.data()};
  ValueAt<Field<3>> f = function_of(a, Extents<3>{10, 10, 10});
  Total total{sum};

  explicit SmallBox(Index size) : Summed(size) {}
};

void add_small_box(Family& family) {
  const Operation<SmallBox> small{.name = "sum_on_device",
                                  .type = "double",
                                  .size = 1000,
                                  .work = latency(),
                                  .footprint = 16'000,
                                  .reference = writes(&SmallBox::out, &SmallBox::total),
                                  .by_default = false};
  family.add(small, variants::kokkos(), [](const SmallBox& d) {
    Kokkos::parallel_reduce("assay::box", d.f.policy(), decltype(d.f)::Add{d.f.field}, d.result);
  });
  add_native(family, small, [](auto& peers, const SmallBox& d) {
    native::sum_into(peers, d.a.data(), 1000, d.out.data());
  });
  family.add(small, variants::tuned(sum_spelling),
             [](const SmallBox& d) { assay::sum(Backend(), box_of(d.f.field), d.f, d.result); });
}

void add_boxes(Family& family) {
  const Index size = usual_size(family, 8, 16);
  add_box<true>(family, "1d", extents_for<1>(size));
  add_box<false>(family, "2d", extents_for<2>(size));
  add_box<true>(family, "3d", extents_for<3>(size));
  add_box<false>(family, "4d", extents_for<4>(size));
  add_box<false>(family, "5d", extents_for<5>(size));
  add_box<true>(family, "6d", extents_for<6>(size));
  const Extents<2> across = extents_for<2>(detail::ceil_div(size, 3));
  add_box<true>(family, "3d_thin", Extents<3>{3, across[0], across[1]});
  add_small_box(family);
  if constexpr (!on_host) {  // There the box's own layout runs along the first index.
    const Extents<3> n = extents_for<3>(size);
    auto right = through_memory<Summed>("sum_3d_right", "double", points_in(n), 8 * points_in(n),
                                        16 * points_in(n), returns(&Summed::sum));
    right.by_default = false;
    family.add(right, {"reproducible"}, [n](const Summed& d) {
      return library_sum<Order::reproducible>(function_of<Kokkos::LayoutRight>(d.a, n));
    });
  }
}

}  // namespace assay::bench::mdrange
