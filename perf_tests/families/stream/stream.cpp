// STREAM's operations: how fast the memory can be read and written in order.

#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/copy/tuned.hpp"
#include "families/reduce/sum_data.hpp"
#include "families/stream/data.hpp"
#include "families/stream/tuned.hpp"

namespace assay::bench::stream {

/// Well below the 90% of an H100, so that it holds for other GPUs too.
constexpr double healthy_triad_share = 0.6;

template <class T, class Op>
void add_elementwise(Family& family, const char* type, Index size,
                     const Inputs<StreamData<T, Backend>>& arrays) {
  using Data = StreamData<T, Backend>;
  const double array_bytes = static_cast<double>(size) * sizeof(T);
  const bool is_double_triad = std::is_same_v<Op, Triad> && std::is_same_v<T, double>;
  const Operation<Data> operation{
      .name = Op::name,
      .type = type,
      .size = size,
      .work = bytes((Op::inputs + 1) * array_bytes),
      .footprint = 3 * array_bytes,
      .inputs = arrays,
      .reference = writes(&Data::out, StreamExpected<T, Op>()),
      .should_exceed_cache = true,
      .healthy_share = is_double_triad ? healthy_triad_share : 0,
      .intensity = std::is_same_v<Op, Triad> ? 2.0 / (3 * sizeof(T)) : 0};
  family.add(operation, variants::kokkos(), [size](const Data& d) {
    Kokkos::parallel_for("assay::stream::kokkos", detail::Range<Backend>(0, size),
                         StreamLoop<Op, Array<T>>{d.a, d.b, d.out});
  });
  add_native(family, operation, [size](auto& peers, const Data& d) {
    peers.for_each(size, StreamLoop<Op, T*>{d.a.data(), d.b.data(), d.out.data()});
  });
  family.add(operation, variants::tuned(), [tuned = TunedStream()](const Data& d) mutable {
    tuned.run(Backend(), d.template stream<Op>());
  });
  if constexpr (std::is_same_v<Op, Set> && !on_host) {
    family.add(operation, {"packs", Role::other, "a pack for each thread"},
               [](const Data& d) { fill_in_packs(d.out, T{stream_scalar}); });
  }
  if constexpr (std::is_same_v<Op, Copy>) {
    family.add(operation, {"deep_copy"},
               [](const Data& d) { Kokkos::deep_copy(Backend(), d.out, d.a); });
  }
}

template <class T>
void add_dot(Family& family, const char* type, Index size) {
  using Data = SumData<T, Backend>;
  Operation<Data> dot = Data::dot_operation(type, size);
  dot.should_exceed_cache = true;
  dot.intensity = 1.0 / sizeof(T);
  family.add(dot, variants::kokkos(), [](const Data& d) { return d.kokkos_dot(); });
  add_native(family, dot, [size](auto& peers, const Data& d) {
    return peers.dot(d.a.data(), d.b.data(), size);
  });
  family.add(dot, variants::tuned(sum_spelling),
             [](const Data& d) { return assay::dot(Backend(), d.a, d.b); });
}

template <class T>
void add_type(Family& family, const char* type) {
  for (const Index size : family.sizes().beyond_cache(sizeof(T), 3)) {
    const auto arrays = made_once_from<StreamData<T, Backend>>(size);
    add_elementwise<T, Set>(family, type, size, arrays);
    add_elementwise<T, Copy>(family, type, size, arrays);
    add_elementwise<T, Scale>(family, type, size, arrays);
    add_elementwise<T, Add>(family, type, size, arrays);
    add_elementwise<T, Triad>(family, type, size, arrays);
    add_dot<T>(family, type, size);
  }
}

void add_rows(Family& family) {
  add_type<double>(family, "double");
  add_type<float>(family, "float");
}

const Registration registration("stream", add_rows, 10);

}  // namespace assay::bench::stream
