#include <assay/backend/bench/native.hpp>
#include <assay/backend/bench/tuned_stream.hpp>
#include <assay/reduce.hpp>

#include "families/families.hpp"
#include "families/stream_data.hpp"
#include "families/sum_data.hpp"
#include "harness/backend.hpp"

namespace assay::perf {
namespace stream {

using Native = backend::bench::Native<Backend>;

template <class T>
struct Family {
  Rows& rows;
  const char* type;
  Index size;

  void add(const char* operation, const char* variant, int arrays_moved, int arrays_held,
           std::function<Trial(DataCache&)> prepare) const {
    const double array_bytes = static_cast<double>(size) * sizeof(T);
    rows.push_back({.name = row_name("stream", operation, variant, type, size),
                    .work = {.bytes = arrays_moved * array_bytes},
                    .footprint = arrays_held * array_bytes,
                    .prepare = std::move(prepare),
                    .should_exceed_cache = true});
  }

  template <class Op>
  void add_map() const {
    using Data = StreamData<T, Backend>;
    const auto variant = [this](const char* name, std::function<void(const Data&)> run) {
      add(Op::name, name, Op::inputs + 1, 3, [n = size, run = std::move(run)](DataCache& cache) {
        const Data& data = cache.get<Data>(n);
        return data.template trial<Op>([&data, run] { run(data); });
      });
    };
    variant("kokkos", [n = size](const Data& d) {
      Kokkos::parallel_for("assay::stream::kokkos", detail::Range<Backend>(0, n),
                           StreamLoop<Op, Array<T, Backend>>{d.a, d.b, d.out});
    });
    if constexpr (Native::exists) {
      variant("native", [n = size, native = Native(Backend())](const Data& d) mutable {
        native.for_each(n, StreamLoop<Op, T*>{d.a.data(), d.b.data(), d.out.data()});
      });
    }
    variant("tuned", [tuned = backend::bench::TunedStream()](const Data& d) mutable {
      tuned.run(Backend(), d.template stream<Op>());
    });
    if constexpr (std::is_same_v<Op, Copy>) {
      variant("deep_copy", [](const Data& d) { Kokkos::deep_copy(Backend(), d.out, d.a); });
    }
  }

  void add_dot() const {
    using Data = SumData<T, Backend>;
    const auto variant = [this](const char* name, std::function<T(const Data&)> run) {
      add("dot", name, 2, 2, [n = size, run = std::move(run)](DataCache& cache) {
        const Data& data = cache.get<Data>(n);
        return returning(data.dot, [&data, run] { return run(data); });
      });
    };
    variant("kokkos", [](const Data& d) { return d.kokkos_dot(); });
    if constexpr (Native::exists) {
      variant("native", [n = size, native = Native(Backend())](const Data& d) mutable {
        return native.dot(d.a.data(), d.b.data(), n);
      });
    }
    variant("tuned", [](const Data& d) { return assay::dot(Backend(), d.a, d.b); });
  }
};

template <class T>
void add_type(Rows& rows, Sizes& sizes, const char* type) {
  for (const Index size : sizes.beyond_cache(sizeof(T), 3)) {
    const Family<T> family{rows, type, size};
    family.template add_map<Set>();
    family.template add_map<Copy>();
    family.template add_map<Scale>();
    family.template add_map<Add>();
    family.template add_map<Triad>();
    family.add_dot();
  }
}

}  // namespace stream

void add_stream_rows(Rows& rows, Sizes& sizes) {
  stream::add_type<double>(rows, sizes, "double");
  stream::add_type<float>(rows, sizes, "float");
}

}  // namespace assay::perf
