// What a slice of a view costs, against index arithmetic.

#include <assay/reshape.hpp>
#include <assay/subview.hpp>

#include "families/stream/data.hpp"

namespace assay::bench::view {

// Columns of a few fields of a few levels: a slice is taken for very little work.
constexpr int fields = 4;
constexpr int levels = 32;
constexpr int threads_per_column = detail::is_host<Backend> ? 1 : levels;

using Columns = Kokkos::View<double***, Kokkos::LayoutRight, Backend::memory_space>;

/// Scales the input by plain index arithmetic, or through slices. A GPU thread has one level, and
/// unrolling its loop would only cost both variants registers.
template <bool Slices>
struct ScaleColumns {
  Columns in, out;

  KOKKOS_FUNCTION void operator()(Index thread) const {
    const Index column = thread / threads_per_column;
    const auto first = static_cast<int>(thread % threads_per_column);
    const int count = in.extent_int(2);
    for (int field = 0; field < in.extent_int(1); ++field) {
      if constexpr (Slices) {
        const auto from = assay::subview(in, column, field);
        const auto to = assay::subview(out, column, field);
        ASSAY_NO_UNROLL
        for (int k = first; k < count; k += threads_per_column) to(k) = Scale()(from(k));
      } else {
        const Index start = (column * in.extent_int(1) + field) * in.extent_int(2);
        const double* const from = in.data() + start;
        double* const to = out.data() + start;
        ASSAY_NO_UNROLL
        for (int k = first; k < count; k += threads_per_column) to[k] = Scale()(from[k]);
      }
    }
  }
};

using Data = StreamData<double, Backend>;

template <bool Slices>
void scale_columns(const Data& d) {
  const Index columns = std::ssize(d.a) / fields / levels;
  Kokkos::parallel_for("assay::view::subview",
                       detail::Range<Backend>(0, columns * threads_per_column),
                       ScaleColumns<Slices>{reshape<double***>(d.a, columns, fields, levels),
                                            reshape<double***>(d.out, columns, fields, levels)});
}

void add_rows(Family& family) {
  const Index wanted = family.sizes().of(64'000'000, 3 * sizeof(double));
  const Index size = std::max<Index>(1, wanted / fields / levels) * fields * levels;
  const double array_bytes = static_cast<double>(size) * sizeof(double);
  const Operation<Data> subview{.name = "subview",
                                .type = "double",
                                .size = size,
                                .work = bytes(2 * array_bytes),
                                .footprint = 3 * array_bytes,
                                .reference = writes(&Data::out, StreamExpected<double, Scale>())};
  family.add(subview, variants::kokkos(), scale_columns<false>);
  family.add(subview, variants::tuned(), scale_columns<true>);
}

const Registration registration("view", add_rows, 60);

}  // namespace assay::bench::view
