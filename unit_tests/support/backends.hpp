#pragma once

// Typed tests over the backends that are on, named Suite/Cuda.Test or Suite/Cuda_double.Test.

#include <gmock/gmock.h>

#include <string>
#include <tuple>

#include "assay/testing/backends.hpp"

namespace assay::test {

using Index = std::int64_t;

template <class ExecutionSpace, class Value>
struct On {
  using Exec = ExecutionSpace;
  using T = Value;

  static std::string name() {
    return std::string(Exec::name()) + (sizeof(T) == 4 ? "_float" : "_double");
  }
};

template <class Indices>
struct TypeLists;

template <std::size_t... I>
struct TypeLists<std::index_sequence<I...>> {
  template <std::size_t Rank>
  using Exec = std::tuple_element_t<Rank, suite::BackendList>;

  using Backends = testing::Types<Exec<I>...>;
  using BackendsAndReals = testing::Types<On<Exec<I>, double>..., On<Exec<I>, float>...>;
};

using Lists = TypeLists<std::make_index_sequence<std::tuple_size_v<suite::BackendList> - 1>>;

struct Names {
  template <class Parameter>
  static std::string GetName(int /*index*/) {
    return Parameter::name();
  }
};

}  // namespace assay::test

/// `list` is Backends or BackendsAndReals.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define ASSAY_TEST_SUITE(suite, list)    \
  template <class>                       \
  class suite : public testing::Test {}; \
  TYPED_TEST_SUITE(suite, assay::test::Lists::list, assay::test::Names)
// NOLINTEND(bugprone-macro-parentheses)
