#pragma once

#include <assay/exact_sum.hpp>
#include <assay/order.hpp>
#include <assay/pack.hpp>
#include <assay/pack_levels.hpp>
#include <assay/pack_math.hpp>
#include <assay/pack_reduce.hpp>
#include <assay/pack_views.hpp>
#include <assay/reduce.hpp>
#include <assay/reshape.hpp>
#include <assay/scan.hpp>
#include <assay/subview.hpp>
#include <assay/team_policy.hpp>
#include <assay/team_reduce.hpp>
#include <assay/team_scan.hpp>
#include <assay/team_slots.hpp>
#include <assay/workspace.hpp>
