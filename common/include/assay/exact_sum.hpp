#pragma once

// assay::ExactSum, a sum that loses no bit. assay::exact_sum, in reduce.hpp, gives that of a view.

#include <assay/detail/exact_sum.hpp>
