#include "calls.hpp"

#include <Kokkos_ScatterView.hpp>

#include <iostream>

#include "assay/testing/backends.hpp"

namespace assay::test {
namespace program {
#include "../../defects/hidden_symbols_see_one_thread.cpp"  // NOLINT(bugprone-suspicious-include)
}

namespace {

template <class Exec>
using Indices = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;

template <class Exec>
using Counts = typename OtherLibrary<Exec>::Counts;

template <class Scatter>
struct AddIndices {
  Scatter bins;
  std::int64_t size;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const { bins.access()(i % size) += i; }
};

struct AddOne {
  Kokkos::complex<double>* sum;
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/) const {
    Kokkos::atomic_add(sum, Kokkos::complex<double>(1, 0));
  }
};

template <class Exec>
void scatter(const Exec& instance, Counts<Exec> counts, std::int64_t length) {
  const auto bins = Kokkos::Experimental::create_scatter_view(counts);
  Exec().fence();
  Kokkos::parallel_for("assay::test::scatter", Indices<Exec>(instance, 0, length),
                       AddIndices<decltype(bins)>{bins, counts.extent_int(0)});
  instance.fence();
  Kokkos::Experimental::contribute(counts, bins);
}

template <class Exec>
void add_under_locks(const Exec& instance, Kokkos::complex<double>* sum, std::int64_t length) {
  Kokkos::parallel_for("assay::test::add", Indices<Exec>(instance, 0, length), AddOne{sum});
}

template <class Exec>
Counts<Exec> allocate(std::size_t size) {
  return Counts<Exec>("assay::test::from_another_library", size);
}

template <class Exec>
int tokens() {
  using Kokkos::Experimental::UniqueTokenScope;
  return Kokkos::Experimental::UniqueToken<Exec, UniqueTokenScope::Global>().size();
}

template <std::size_t Rank = 0>
const void* calls_for([[maybe_unused]] std::string_view backend) {
  using Exec = std::tuple_element_t<Rank, suite::BackendList>;
  if constexpr (std::is_void_v<Exec>) {
    return nullptr;
  } else {
    static const OtherLibrary<Exec> calls{scatter<Exec>, add_under_locks<Exec>, allocate<Exec>,
                                          tokens<Exec>, program::is_right<Exec>};
    return backend == Exec::name() ? &calls : calls_for<Rank + 1>(backend);
  }
}

}  // namespace

const void* other_library(std::string_view backend) { return calls_for(backend); }

}  // namespace assay::test
