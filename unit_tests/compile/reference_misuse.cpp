// References of Assay::bench that could not check their output. Each must fail to compile with the
// sentence beside it.

#include <assay/bench.hpp>

#ifdef ASSAY_MISUSE
using namespace assay::bench;

struct Fields {
  Kokkos::View<double***> cube;
  Kokkos::View<double*> line;
  Kokkos::View<Kokkos::complex<double>*> waves;
  std::vector<double> plain;
};

void misuse(Fields& fields) {
  interior(&Fields::cube, 1, 1);           // Says: one number of ghost layers for all dimensions
  interior(&Fields::cube, 1e-9);           // Says: ghost layers are whole numbers
  writes(&Fields::cube, &Fields::line);    // Says: needs the rank of the output
  writes(&Fields::waves, Noise{8});        // Says: only integers of up to 64 bits and reals
  check_elements(fields.plain, Noise{8});  // Says: only a Kokkos::View can be checked
  returns(1)(fields,
             [&] { return fields.line; });  // Says: a variant returns one number, or nothing
}
#endif
