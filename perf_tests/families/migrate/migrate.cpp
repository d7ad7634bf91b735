// Moving memory between the host and the device: by touching pages of SharedSpace, or by deep_copy.

#include "families/migrate/passes.hpp"

namespace assay::bench::migrate {

template <class To, class From>
struct Copied {
  Array<int, From> from;
  Array<int, To> to;

  explicit Copied(Index size)
      : from(make_array<int, From>("assay::migrate::from", size, AfterPasses{0})),
        to(make_array<int, To>("assay::migrate::to", size, Poison<int>())) {}
};

/// The host's side shares its cache and memory with whatever else the server runs. Beside a GPU its
/// rate can be steady within one run, a fifth lower in the next, and less than half in another
/// server.
constexpr bool beside_a_gpu = !detail::is_host<Backend>;
constexpr double host_side_drift = beside_a_gpu ? 0.25 : 0;

/// An operation on 64 MiB that involves the host, and counts each byte once.
template <class Data>
Operation<Data> moving(Family& family, const char* name, Reference<Data> reference) {
  const Index size = family.sizes().at_most(Index{16} << 20, 100'003);
  const double array_bytes = static_cast<double>(size) * sizeof(int);
  return {.name = name,
          .type = "int",
          .size = size,
          .work = bytes(array_bytes),
          .footprint = 2 * array_bytes,
          .reference = std::move(reference),
          .drift = host_side_drift,
          .has_peak = false,
          .measures_neighbours = beside_a_gpu};
}

/// A pass on `To` over pages that `From` touched last.
template <class To, class From, class Space>
void add_migration(Family& family, const char* name, const Variant& variant) {
  using Data = Counted<Space>;
  const auto reference = [](Data& data, RunVariant run) {
    Trial trial = counts_every_pass<To>(data, std::move(run));
    trial.reset = [&data] { data.template pass<From>(); };
    return trial;
  };
  family.add(moving<Data>(family, name, reference), variant,
             [](Data& d) { d.template pass<To>(); });
}

template <class To, class From>
void add_copy(Family& family, const char* name, const Variant& variant) {
  using Data = Copied<To, From>;
  family.add(moving<Data>(family, name, writes<To>(&Data::to, AfterPasses{0})), variant,
             [](const Data& d) { Kokkos::deep_copy(Backend(), d.to, d.from); });
}

enum class Side : std::uint8_t { device, host };

/// A pass over pages that are already on that side.
template <Side S, class Space>
void add_resident(Family& family, const Variant& variant) {
  using Data = Counted<Space>;
  using Exec = std::conditional_t<S == Side::device, Backend, HostBackend>;
  const auto reference = [](Data& data, RunVariant run) {
    Trial trial = counts_every_pass<Exec>(data, std::move(run));
    trial.run();  // The second pass after a migration can still be slow.
    return trial;
  };
  Operation<Data> resident = moving<Data>(family, "resident_host", reference);
  resident.work.amount *= 2;  // It reads and writes.
  if (S == Side::device) {
    resident.name = "resident_device";
    resident.drift = 0;
    resident.has_peak = true;
    resident.measures_neighbours = false;
  }
  family.add(resident, variant, [](Data& d) { d.template pass<Exec>(); });
}

void add_rows(Family& family) {
#ifdef KOKKOS_HAS_SHARED_SPACE
  using Shared =
      std::conditional_t<detail::is_host<Backend>, Kokkos::HostSpace, Kokkos::SharedSpace>;
  const Variant shared{"shared", Role::plain};
  add_migration<Backend, HostBackend, Shared>(family, "to_device", shared);
  add_migration<HostBackend, Backend, Shared>(family, "to_host", shared);
  add_resident<Side::device, Shared>(family, shared);
  add_resident<Side::host, Shared>(family, shared);
#endif
  const Variant local{"local", Role::native, "deep_copy between Views"};
  add_copy<Backend, HostBackend>(family, "to_device", local);
  add_copy<HostBackend, Backend>(family, "to_host", local);
  add_resident<Side::device, Backend::memory_space>(family, local);
  add_resident<Side::host, Kokkos::HostSpace>(family, local);
}

const Registration registration("migrate", add_rows, 40);

}  // namespace assay::bench::migrate
