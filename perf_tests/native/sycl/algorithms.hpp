#pragma once

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/execution>
#include <oneapi/dpl/numeric>

#include "native/sparse_matrix.hpp"
#include "native/sycl/peers.hpp"

namespace assay::bench::native {

// oneDPL allocates its own temporary memory in every call, and can be given none.

template <class Key>
void sort(SyclPeers& peers, Key* keys, Key* /*spare_keys*/, Index count) {
  oneapi::dpl::sort(peers.policy(), keys, keys + count);
}

template <class Key>
void sort_by_key(SyclPeers& peers, Key* keys, Key* /*spare_keys*/, int* values,
                 int* /*spare_values*/, Index count) {
  oneapi::dpl::sort_by_key(peers.policy(), keys, keys + count, values);
}

template <class T, class Predicate>
Index copy_if(SyclPeers& peers, const T* in, Index count, T* out, Predicate keeps) {
  return oneapi::dpl::copy_if(peers.policy(), in, in + count, out, keeps) - out;
}

template <class T>
Index min_element(SyclPeers& peers, const T* values, Index count) {
  return oneapi::dpl::min_element(peers.policy(), values, values + count) - values;
}

template <class T>
T minimum(SyclPeers& peers, const T* values, Index count) {
  return oneapi::dpl::reduce(peers.policy(), values, values + count, std::numeric_limits<T>::max(),
                             sycl::minimum<T>());
}

template <class T>
void sum_into(SyclPeers& peers, const T* values, Index count, T* total) {
  peers.queue().parallel_for(
      sycl::range<1>(count),
      sycl::reduction(total, sycl::plus<T>(), sycl::property::reduction::initialize_to_identity()),
      [=](sycl::id<1> i, auto& sum) { sum += values[i]; });
}

/// `counts` has an element to spare.
template <class T>
void offsets(SyclPeers& peers, const T* counts, Index count, T* out) {
  oneapi::dpl::exclusive_scan(peers.policy(), counts, counts + count + 1, out, T{0});
}

template <class T>
void histogram(SyclPeers& peers, const T* samples, Index count, int* bins, int bin_count) {
  oneapi::dpl::histogram(peers.policy(), samples, samples + count, bin_count, 0, bin_count, bins);
}

template <class T>
void multiply(SyclPeers& peers, const SparseMatrix& matrix, const T* x, T* y) {
  // So many neighbouring work-items share a row of a few dozen entries. Sub-groups have a multiple.
  constexpr Index lanes = 4;
  const Index groups = detail::ceil_div(matrix.rows * lanes, SyclPeers::group_size);
  peers.queue().parallel_for(
      SyclPeers::groups_of(SyclPeers::group_size, groups), [=](sycl::nd_item<1> item) {
        const auto row = static_cast<Index>(item.get_global_id(0)) / lanes;
        const auto lane = static_cast<Index>(item.get_global_id(0)) % lanes;
        T sum = 0;
        if (row < matrix.rows) {
          for (Index k = matrix.starts[row] + lane; k < matrix.starts[row + 1]; k += lanes)
            sum += matrix.values[k] * x[matrix.columns[k]];
        }
        for (unsigned apart = lanes / 2; apart > 0; apart /= 2)
          sum += sycl::permute_group_by_xor(item.get_sub_group(), sum, apart);
        if (row < matrix.rows && lane == 0) y[row] = sum;
      });
}

}  // namespace assay::bench::native
