#pragma once

// An OpenMP directive, or nothing in a build without OpenMP, where the peers have one thread.

#ifdef _OPENMP
#define ASSAY_OMP(...) _Pragma(#__VA_ARGS__)
#else
#define ASSAY_OMP(...)
#endif
