#include <assay/scan.hpp>

#include <array>
#include <bit>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/scan_lengths.hpp"

namespace assay::test {
namespace {

template <class T>
T all_bytes(unsigned char byte) {
  std::array<unsigned char, sizeof(T)> bytes{};
  bytes.fill(byte);
  return std::bit_cast<T>(bytes);
}

/// Scans between guard elements, `margin` of them on each side, out of place and then in place.
template <class Exec, class T, class Scan>
void expect_scan(const std::vector<T>& values, std::vector<T> expected, int margin,
                 const Scan& scan) {
  const auto guarded = [&](std::vector<T> inner) {
    inner.insert(inner.begin(), margin, all_bytes<T>(77));
    inner.insert(inner.end(), margin, all_bytes<T>(77));
    return inner;
  };
  const Kokkos::pair<std::size_t, std::size_t> inside(margin, margin + values.size());
  const auto in = to_device<Exec>(guarded(values));
  const auto out = to_device<Exec>(guarded(std::vector<T>(values.size(), all_bytes<T>(99))));
  expected = guarded(expected);
  scan(Kokkos::subview(in, inside), Kokkos::subview(out, inside));
  EXPECT_THAT(out, Holds(expected));
  EXPECT_THAT(in, Holds(guarded(values)));
  scan(Kokkos::subview(in, inside), Kokkos::subview(in, inside));
  EXPECT_THAT(in, Holds(expected)) << "in place";
}

template <class Exec, class T, class Op>
void expect_both_scans(const std::vector<T>& values, const T& init, const Op& op, int margin) {
  SCOPED_TRACE(testing::Message() << values.size() << " elements of " << sizeof(T) << " bytes");
  expect_scan<Exec>(values, scanned(values, op), margin,
                    [&](const auto& in, const auto& out) { inclusive_scan(Exec(), in, out, op); });
  std::vector<T> shifted = values;
  shifted.insert(shifted.begin(), init);
  shifted.pop_back();
  expect_scan<Exec>(values, scanned(shifted, op), margin, [&](const auto& in, const auto& out) {
    exclusive_scan(Exec(), in, out, init, op);
  });
}

template <int Bytes>
struct Blob {
  unsigned char bytes[Bytes] = {};
};

/// An affine map in the first and last byte.
struct ComposeBlobs {
  template <int Bytes>
  KOKKOS_FUNCTION Blob<Bytes> operator()(Blob<Bytes> first, const Blob<Bytes>& then) const {
    first.bytes[Bytes - 1] = then.bytes[0] * first.bytes[Bytes - 1] + then.bytes[Bytes - 1];
    first.bytes[0] *= then.bytes[0];
    return first;
  }
};

template <class Exec, int Bytes>
void expect_blob_scan() {
  const auto maps = affine_maps(long_scan<Exec, Blob<Bytes>>() / (Bytes < 8 ? 40 : 1));
  const auto blobs = tabulate<Blob<Bytes>>(std::ssize(maps), [&](Index i) {
    Blob<Bytes> blob;
    blob.bytes[0] = maps[i].a;
    blob.bytes[Bytes - 1] = maps[i].b;
    return blob;
  });
  expect_scan<Exec>(blobs, scanned(blobs, ComposeBlobs()), 0, [](const auto& in, const auto& out) {
    inclusive_scan(Exec(), in, out, ComposeBlobs());
  });
}

struct NoDefault {
  KOKKOS_FUNCTION explicit NoDefault(int number) : value(number) {}
  int value;
};

/// It has no identity.
struct KeepFirstOdd {
  KOKKOS_FUNCTION NoDefault operator()(const NoDefault& a, const NoDefault& b) const {
    return a.value % 2 == 1 ? a : b;
  }
};

ASSAY_TEST_SUITE(Scan, Backends);

TYPED_TEST(Scan, ComposesFourMapsInOrder) {
  const auto maps = to_device<TypeParam>(std::vector<Affine>{{2, 1}, {3, 0}, {1, 5}, {2, 2}});
  inclusive_scan(TypeParam(), maps, maps, Compose());
  EXPECT_THAT(maps, Holds<Affine>({{2, 1}, {6, 3}, {6, 8}, {12, 18}}));
}

TYPED_TEST(Scan, KeepsTheOrderAtEveryTileBoundary) {
  for (const Index length : scan_lengths<TypeParam, Affine>()) {
    expect_both_scans<TypeParam>(affine_maps(length), Affine{3, 4}, Compose(), 2);
  }
}

TYPED_TEST(Scan, KeepsTheOrderOfIntegers) {
  for (const Index length : scan_lengths<TypeParam, std::uint32_t>()) {
    const auto numbers = maps_in_halves<std::uint32_t>(length);
    expect_both_scans<TypeParam>(numbers, std::uint32_t{3 << 16 | 4}, ComposeHalves(), 4);
  }
}

TYPED_TEST(Scan, TakesViewsThatAreNotAlignedOrEndTheirAllocation) {
  for (const int margin : {0, 1})
    expect_both_scans<TypeParam>(affine_maps(100'003), Affine{3, 4}, Compose(), margin);
}

TYPED_TEST(Scan, SumsFourByteValuesAtEveryTileBoundary) {
  for (const Index length : scan_lengths<TypeParam, int>()) {
    const auto values = tabulate<int>(length, [](Index i) { return i * 7919 % 101 - 49; });
    expect_both_scans<TypeParam>(values, 1000, Plus(), 4);
  }
}

TYPED_TEST(Scan, TakesValuesOfAnySize) {
  expect_blob_scan<TypeParam, 3>();
  expect_blob_scan<TypeParam, 40>();
  expect_blob_scan<TypeParam, 200>();
}

TYPED_TEST(Scan, NeedsNoDefaultConstructorAndNoIdentity) {
  const auto numbers =
      to_device<TypeParam>(tabulate<int>(20'000, [](Index i) { return i < 9000 ? 2 * i : i + 1; }));
  const ViewOn<NoDefault*, TypeParam> out(reinterpret_cast<NoDefault*>(numbers.data()),
                                          numbers.size());
  inclusive_scan(TypeParam(), out, out, KeepFirstOdd());
  EXPECT_THAT(numbers,
              Holds(tabulate<int>(20'000, [](Index i) { return i < 9000 ? 2 * i : 9001; })));
}

TYPED_TEST(Scan, AccumulatesInTheOutputsType) {
  const Index length = long_scan<TypeParam, Index>();
  const ViewOn<const std::uint8_t*, TypeParam> in =
      to_device<TypeParam>(std::vector<std::uint8_t>(length, 255));
  const ViewOn<Index*, TypeParam> out("assay::test::out", length);
  inclusive_scan(TypeParam(), in, out);
  EXPECT_THAT(out, Holds(tabulate<Index>(length, [](Index i) { return 255 * (i + 1); })));
}

TYPED_TEST(Scan, GoesFromOneColumnOfAMatrixToAnother) {
  const Index length = long_scan<TypeParam, Index>();
  const auto cells =
      to_device<TypeParam>(tabulate<Index>(3 * length, [](Index i) { return i % 3 + 1; }));
  const ViewOn<Index**, TypeParam> matrix(cells.data(), length, 3);
  exclusive_scan(TypeParam(), Kokkos::subview(matrix, Kokkos::ALL, 1),
                 Kokkos::subview(matrix, Kokkos::ALL, 2), 5);
  EXPECT_THAT(cells, Holds(tabulate<Index>(3 * length, [](Index i) {
                return i % 3 == 2 ? 5 + i / 3 * 2 : i % 3 + 1;
              })));
}

TYPED_TEST(Scan, RefusesOtherLengthsAndPartialOverlap) {
  const ViewOn<int*, TypeParam> ten("ten", 10), nine("nine", 9);
  EXPECT_REFUSED(inclusive_scan(TypeParam(), ten, nine),
                 "input 'ten' has 10 elements and the output 'nine' has 9");
  EXPECT_REFUSED(exclusive_scan(TypeParam(), nine, ten, 0), "same length");
  const auto part = [&](int begin, int end) {
    return Kokkos::subview(ten, Kokkos::pair(begin, end));
  };
  EXPECT_REFUSED(inclusive_scan(TypeParam(), part(0, 5), part(4, 9)), "same elements or lie apart");
  EXPECT_REFUSED(inclusive_scan(TypeParam(), part(4, 9), part(0, 5)), "overlap");
  EXPECT_NO_THROW(inclusive_scan(TypeParam(), part(0, 5), part(5, 10)));
  EXPECT_NO_THROW(inclusive_scan(TypeParam(), part(5, 10), part(0, 5)));
}

}  // namespace
}  // namespace assay::test
