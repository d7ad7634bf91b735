#include <assay/backend/spaces.hpp>
#include <assay/reshape.hpp>
#include <assay/subview.hpp>

#include "families/families.hpp"
#include "families/stream_data.hpp"
#include "harness/backend.hpp"

namespace assay::perf {
namespace view {

// Columns of a few fields of a few levels: a slice is taken for very little work.
constexpr int fields = 4;
constexpr int levels = 32;
constexpr int threads_per_column = backend::is_host<Backend> ? 1 : levels;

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

template <bool Slices>
void add(Rows& rows, const char* variant, Index columns) {
  const Index size = columns * fields * levels;
  const double bytes = static_cast<double>(size) * sizeof(double);
  const auto prepare = [=](DataCache& cache) {
    const auto& data = cache.get<StreamData<double, Backend>>(size);
    const ScaleColumns<Slices> kernel{reshape<double***>(data.a, columns, fields, levels),
                                      reshape<double***>(data.out, columns, fields, levels)};
    return data.trial<Scale>([=] {
      Kokkos::parallel_for("assay::view::subview",
                           detail::Range<Backend>(0, columns * threads_per_column), kernel);
    });
  };
  rows.push_back({.name = row_name("view", "subview", variant, "double", size),
                  .work = {.bytes = 2 * bytes},
                  .footprint = 3 * bytes,
                  .prepare = prepare});
}

}  // namespace view

void add_view_rows(Rows& rows, Sizes& sizes) {
  const Index size = sizes.of(64'000'000, 3 * sizeof(double));
  const Index columns = std::max<Index>(1, size / view::fields / view::levels);
  view::add<false>(rows, "kokkos", columns);
  view::add<true>(rows, "tuned", columns);
}

}  // namespace assay::perf
