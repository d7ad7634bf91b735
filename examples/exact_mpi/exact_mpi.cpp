// A total that is the same however the grid is split over ranks. Run it on any number of them:
//   mpirun -n 7 exact_mpi

#include <mpi.h>
#include <assay/reduce.hpp>

#include <cstdint>
#include <cstdio>

using Exec = Kokkos::DefaultExecutionSpace;

constexpr std::int64_t cells = 1'000'003;

/// Of both signs, and spread over 19 decades.
KOKKOS_INLINE_FUNCTION double value_of(std::int64_t cell) {
  const std::uint64_t bits = (cell + 1) * 0x9E3779B97F4A7C15ULL;
  return static_cast<double>(static_cast<std::int64_t>(bits) >> 11) /
         static_cast<double>(std::uint64_t{1} << bits % 64);
}

Kokkos::View<double*, Exec> share_of(int rank, int ranks) {
  const std::int64_t first = cells * rank / ranks;
  const Kokkos::View<double*, Exec> share("share", cells * (rank + 1) / ranks - first);
  Kokkos::parallel_for(
      "fill", Kokkos::RangePolicy<Exec>(0, share.size()),
      KOKKOS_LAMBDA(std::int64_t i) { share(i) = value_of(first + i); });
  return share;
}

/// Returns whether the ranks' total is that of one loop over all cells.
bool add_up(int rank, int ranks) {
  const auto share = share_of(rank, ranks);

  assay::ExactSum<double> total = assay::exact_sum(Exec(), share);
  MPI_Allreduce(MPI_IN_PLACE, total.words, total.word_count, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);

  double ordinary = assay::sum(Exec(), share);
  MPI_Allreduce(MPI_IN_PLACE, &ordinary, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) std::printf("%2d ranks: exact %a, ordinary %a\n", ranks, total.value(), ordinary);

  assay::ExactSum<double> alone;
  for (std::int64_t cell = 0; cell < cells; ++cell) alone += value_of(cell);
  return total.value() == alone.value();
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Kokkos::initialize(argc, argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const bool agrees = add_up(rank, ranks);
  Kokkos::finalize();
  MPI_Finalize();
  return agrees ? 0 : 1;
}
