// What a launch, a fence and an allocation cost, with next to no work in them.

#include <assay/reduce.hpp>
#include <assay/scan.hpp>

#include "assay/testing/scan_data.hpp"
#include "families/add_native.hpp"
#include "families/launch/tuned.hpp"
#include "families/reduce/sum_data.hpp"
#include "families/scan/parallel_scan.hpp"
#include "families/stream/data.hpp"
#include "native/memory.hpp"

namespace assay::bench::launch {

using Range = Kokkos::RangePolicy<Backend>;
using Arrays = StreamData<double, Backend>;
using ScaleViews = StreamLoop<Scale, Array<double>>;
using ScalePointers = StreamLoop<Scale, double*>;

/// These times are mostly the host's, the driver's and the operating system's.
constexpr double latency_drift = 0.25;

template <class Data>
Operation<Data> timed(const char* name, Index size, Reference<Data> reference) {
  return {.name = name,
          .type = "double",
          .size = size,
          .work = latency(),
          .reference = std::move(reference),
          .drift = latency_drift};
}

Operation<Arrays> scaling(const char* name, Index size) {
  return timed<Arrays>(name, size, writes(&Arrays::out, StreamExpected<double, Scale>()));
}

void add_native_scaling(Family& family, const Operation<Arrays>& operation) {
  add_native(family, operation, [](auto& peers, const Arrays& d) {
    peers.for_each(std::ssize(d.out), ScalePointers{d.a.data(), nullptr, d.out.data()});
  });
}

void add_for(Family& family, Index size) {
  const Operation<Arrays> operation = scaling("for", size);
  family.add(operation, variants::kokkos(), [size](const Arrays& d) {
    Kokkos::parallel_for("assay::launch::for", Range(0, size), ScaleViews{d.a, d.b, d.out});
  });
  add_native_scaling(family, operation);
}

struct ScaleInTeams {
  static constexpr Index share = 128;
  ScaleViews scale;

  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<Backend>::member_type& team) const {
    const Index first = team.league_rank() * share;
    const Index end = detail::lesser(first + share, static_cast<Index>(scale.out.size()));
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), scale);
  }
};

void add_team(Family& family, Index size) {
  const Operation<Arrays> operation = scaling("team", size);
  const auto teams = static_cast<int>(detail::ceil_div(size, ScaleInTeams::share));
  family.add(operation, variants::kokkos(), [teams](const Arrays& d) {
    Kokkos::parallel_for("assay::launch::team", Kokkos::TeamPolicy<Backend>(teams, Kokkos::AUTO),
                         ScaleInTeams{{d.a, d.b, d.out}});
  });
  add_native_scaling(family, operation);
}

/// A launch for each element.
void add_batch(Family& family, Index launches) {
  const Operation<Arrays> operation = scaling("batch", launches);
  family.add(operation, variants::kokkos(), [launches](const Arrays& d) {
    for (Index i = 0; i < launches; ++i) {
      Kokkos::parallel_for("assay::launch::batch", Range(i, i + 1), ScaleViews{d.a, d.b, d.out});
    }
  });
  add_native(family, operation, [launches](auto& peers, const Arrays& d) {
    for (Index i = 0; i < launches; ++i) {
      peers.for_each(1, ScalePointers{d.a.data() + i, nullptr, d.out.data() + i});
    }
  });
}

void add_reduce(Family& family, Index size) {
  using Data = SumData<double, Backend>;
  const auto operation = timed<Data>("reduce", size, returns(&Data::sum));
  family.add(operation, variants::kokkos(), [](const Data& d) { return d.kokkos_sum(); });
  add_native(family, operation,
             [size](auto& peers, const Data& d) { return peers.sum(d.a.data(), size); });
  family.add(operation, variants::tuned(sum_spelling),
             [exec = Backend()](const Data& d) { return assay::sum(exec, d.a); });
}

void add_scan(Family& family, Index size) {
  using Data = suite::ScanData<double, suite::RunningSum, Backend>;
  const auto operation = timed<Data>("scan", size, writes(&Data::out, &Data::result));
  family.add(operation, variants::kokkos(), [size](const Data& d) {
    Kokkos::parallel_scan("assay::launch::scan", Range(0, size), ParallelScan<double>{d.in, d.out});
  });
  add_native(family, operation, [size](auto& peers, const Data& d) {
    peers.inclusive_scan(d.in.data(), d.out.data(), size);
  });
  family.add(operation, variants::tuned(scan_spelling),
             [exec = Backend()](const Data& d) { assay::inclusive_scan(exec, d.in, d.out); });
}

constexpr int table_length = 256;

struct TableExpected {
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return StreamInput<double>{0}(i % table_length);
  }
};

/// Two kilobytes, which Kokkos may send to a GPU by another way than a small functor.
struct FunctorWithTable {
  double* out;
  double table[table_length];

  KOKKOS_FUNCTION void operator()(Index i) const { out[i] = table[i % table_length]; }
};

struct TableData : Arrays {
  FunctorWithTable functor{out.data(), {}};

  explicit TableData(Index size) : Arrays(size) {
    for (int i = 0; i < table_length; ++i) {
      functor.table[i] = static_cast<double>(TableExpected()(i));
    }
  }
};

void add_large_functor(Family& family, Index size) {
  const auto operation = timed<TableData>("large_functor", size, [](TableData& d, RunVariant run) {
    return writing(d.out, TableExpected(), std::move(run));
  });
  family.add(operation, variants::kokkos(), [size](const TableData& d) {
    Kokkos::parallel_for("assay::launch::large_functor", Range(0, size), d.functor);
  });
  add_native(family, operation,
             [size](auto& peers, const TableData& d) { peers.for_each(size, d.functor); });
  family.add(operation, variants::tuned("tables in Views"),
             [](const TableData& d) { look_up<table_length>(d.a, d.out); });
}

/// A kernel leaves a new stamp in memory that the host can read, once a fence has waited for it.
struct Stamp {
  Kokkos::View<Index, Kokkos::SharedHostPinnedSpace> left{"assay::launch::stamp"};
  Index latest = 0;
  Index fences;

  explicit Stamp(Index fence_count) : fences(fence_count) {}

  KOKKOS_FUNCTION void operator()(Index /*only*/) const { left() = latest; }

  /// Returns how many stamps the host was behind after the first fence.
  template <class Fence>
  Index launch_and(const Fence& fence) {
    ++latest;
    Kokkos::parallel_for("assay::launch::stamp", Range(0, 1), *this);
    fence();
    const Index behind = latest - left();
    for (Index more = 1; more < fences; ++more) fence();
    return behind;
  }
};

template <bool HasNativeFence = !on_host>
void add_fence(Family& family, Index fences) {
  const auto operation = timed<Stamp>("fence", fences, returns(0));
  family.add(operation, variants::kokkos(),
             [](Stamp& d) { return d.launch_and([] { Kokkos::fence(); }); });
  if constexpr (HasNativeFence) {
    add_native(family, operation,
               [](auto& peers, Stamp& d) { return d.launch_and([&] { peers.fence(); }); });
  }
  family.add(operation, variants::tuned("the fence of one instance"),
             [exec = Backend()](Stamp& d) { return d.launch_and([&] { exec.fence(); }); });
}

/// Passes each value through a temporary array of a megabyte.
struct ThroughTemporary {
  static constexpr Index length = 1'000'000 / sizeof(double);
  const double* in;
  volatile double* temporary;
  double* out;

  KOKKOS_FUNCTION void operator()(Index i) const {
    temporary[i] = Scale()(in[i]);
    out[i] = temporary[i];
  }
};

void add_allocate(Family& family, Index size) {
  constexpr Index length = ThroughTemporary::length;
  const auto use = [size](const Arrays& d, const Array<double>& temporary) {
    Kokkos::parallel_for("assay::launch::allocate", Range(0, size),
                         ThroughTemporary{d.a.data(), temporary.data(), d.out.data()});
  };
  const Operation<Arrays> operation = scaling("allocate", size);
  family.add(operation, variants::kokkos(),
             [=](const Arrays& d) { use(d, Array<double>("assay::launch::temporary", length)); });
  add_native(family, operation, [=](auto& peers, const Arrays& d) {
    const auto temporary = native::allocate(peers, length);
    peers.for_each(size, ThroughTemporary{d.a.data(), temporary.get(), d.out.data()});
  });
  family.add(operation, variants::tuned(uninitialized_spelling),
             [=](const Arrays& d) { use(d, allocate_uninitialized(length)); });
}

void add_rows(Family& family) {
  const Index elements = family.sizes().at_most(1000, 1000);
  const Index calls = family.sizes().at_most(1000, 37);
  add_for(family, elements);
  add_reduce(family, elements);
  add_scan(family, elements);
  add_team(family, elements);
  add_batch(family, calls);
  add_large_functor(family, elements);
  add_fence(family, calls);
  add_allocate(family, elements);
}

const Registration registration("launch", add_rows, 80);

}  // namespace assay::bench::launch
