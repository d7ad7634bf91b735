#pragma once

// assay::Order, the order in which a sum's terms are added. docs/library.md defines each one.

#include <assay/detail/order.hpp>
