#include <assay/backend/spaces.hpp>

#include "families/families.hpp"
#include "harness/backend.hpp"
#include "harness/validate.hpp"

namespace assay::perf {
namespace migrate {

using Host =
    std::conditional_t<backend::is_host<Backend>, Backend, Kokkos::DefaultHostExecutionSpace>;

/// Values wrap here, so that no number of passes overflows them.
constexpr int value_mask = (1 << 30) - 1;

struct AfterPasses {
  Index passes;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return (noise(i, 0, 20) + passes) & value_mask;
  }
};

template <class View>
struct Increment {
  View view;
  KOKKOS_FUNCTION void operator()(Index i) const { view(i) = (view(i) + 1) & value_mask; }
};

/// An array that counts the passes made over it, on whichever side.
template <class Space>
struct Counted {
  Kokkos::View<int*, Space> view;
  Index passes = 0;

  explicit Counted(Index size)
      : view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::migrate"), size) {}

  template <class Exec>
  void pass() {
    Kokkos::parallel_for("assay::migrate::pass", detail::Range<Exec>(0, view.size()),
                         Increment<decltype(view)>{view});
    ++passes;
    if constexpr (!std::is_same_v<Exec, Backend>) Exec().fence();
  }

  /// A pass that is skipped leaves the values behind the count, so nothing need be poisoned.
  template <class Exec>
  Trial trial_on() {
    fill<Exec>(view, AfterPasses{passes});
    Exec().fence();
    return {.poison = {},
            .run = [this] { pass<Exec>(); },
            .check = [this] { return check_elements<Exec>(view, AfterPasses{passes}); }};
  }
};

template <class Exec, class Space>
Trial resident(DataCache& cache, Index size) {
  auto& data = cache.get<Counted<Space>>(size);
  Trial trial = data.template trial_on<Exec>();
  trial.run();  // The second pass after a migration can still be slow.
  return trial;
}

template <class To, class From, class Space>
Trial migrating(DataCache& cache, Index size) {
  auto& data = cache.get<Counted<Space>>(size);
  Trial trial = data.template trial_on<To>();
  trial.reset = [&data] { data.template pass<From>(); };
  return trial;
}

template <class To, class From>
struct Copied {
  Array<int, From> from;
  Array<int, To> to;

  explicit Copied(Index size)
      : from(make_array<int, From>("assay::migrate::from", size, AfterPasses{0})),
        to(make_array<int, To>("assay::migrate::to", size, Poison<int>())) {}
};

template <class To, class From>
Trial copying(DataCache& cache, Index size) {
  const auto& data = cache.get<Copied<To, From>>(size);
  return writing<To>(data.to, AfterPasses{0},
                     [&data] { Kokkos::deep_copy(Backend(), data.to, data.from); });
}

}  // namespace migrate

void add_migrate_rows(Rows& rows, Sizes& sizes) {
  using namespace migrate;
  const Index size = sizes.at_most(Index{16} << 20, 100'003);  // 64 MiB of managed memory.
  const double bytes = static_cast<double>(size) * sizeof(int);
  const auto add = [&](std::string_view operation, const char* variant,
                       Trial (*prepare)(DataCache&, Index)) {
    // A move is counted once; a resident pass reads and writes.
    rows.push_back({.name = row_name("migrate", operation, variant, "int", size),
                    .work = {.bytes = operation.starts_with("resident") ? 2 * bytes : bytes},
                    .footprint = 2 * bytes,
                    .prepare = [=](DataCache& cache) { return prepare(cache, size); },
                    .has_peak = operation == "resident_device"});
  };
#ifdef KOKKOS_HAS_SHARED_SPACE
  using Shared =
      std::conditional_t<backend::is_host<Backend>, Kokkos::HostSpace, Kokkos::SharedSpace>;
  add("to_device", "shared", migrating<Backend, Host, Shared>);
  add("to_host", "shared", migrating<Host, Backend, Shared>);
  add("resident_device", "shared", resident<Backend, Shared>);
  add("resident_host", "shared", resident<Host, Shared>);
#endif
  add("to_device", "local", copying<Backend, Host>);
  add("to_host", "local", copying<Host, Backend>);
  add("resident_device", "local", resident<Backend, Backend::memory_space>);
  add("resident_host", "local", resident<Host, Kokkos::HostSpace>);
}

}  // namespace assay::perf
