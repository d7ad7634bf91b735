#pragma once

#include <string_view>

namespace assay::report {

// The colours of the variants are Okabe and Ito's, which colour-blind readers can tell apart.
inline constexpr std::string_view style_sheet = R"css(
:root { --ink: #1c2430; --faint: #5d6877; --rule: #e1e5ea; --track: #eef1f4;
        --good: #1a7340; --warning: #a06500; --bad: #b3261e; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 1180px; margin: 0 auto; padding: 20px; background: #f5f6f8; color: var(--ink);
       font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
header { padding: 18px 22px; border-radius: 8px; color: #fff; overflow-wrap: anywhere; }
header.good { background: var(--good); }
header.warning { background: var(--warning); }
header.bad { background: var(--bad); }
h1 { margin: 0 0 6px; font-size: 23px; line-height: 1.25; }
header p { margin: 0; }
h2, summary { margin: 0; font-size: 16px; font-weight: 600; }
h3 { margin: 0 0 6px; font-size: 13px; overflow-wrap: anywhere; }
h3 span, section p, footer { color: var(--faint); font-weight: normal; }
summary { cursor: pointer; }
footer { margin-top: 14px; text-align: center; font-size: 12px; }
section, details { margin-top: 14px; padding: 14px 20px; background: #fff; border-radius: 8px;
                   border: 1px solid var(--rule); }
section p { margin: 6px 0 0; }
section.good { --tone: var(--good); }
section.warning { --tone: var(--warning); }
section.bad { --tone: var(--bad); }
section:is(.good, .warning, .bad) { border-left: 5px solid var(--tone); }
section:is(.good, .warning, .bad) h2 { color: var(--tone); }

.table { margin-top: 6px; overflow: auto; }
section:is(.good, .warning, .bad) .table { max-height: 420px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 3px 10px; text-align: left; vertical-align: top; }
th { position: sticky; top: 0; background: #fff; color: var(--faint); font-size: 12px; }
td { border-top: 1px solid var(--rule); white-space: pre-wrap; overflow-wrap: break-word; }
.number { text-align: right; white-space: nowrap; }
tr.bad td { background: #fdf0ef; }
section.plain tr.bad td { color: var(--bad); font-weight: 600; }

.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr));
          gap: 20px 32px; margin-top: 14px; }
.bars { display: grid; grid-template-columns: 84px 1fr 104px; gap: 3px 8px; align-items: center;
        font-size: 12px; }
.bars > span { overflow-wrap: anywhere; }
.track { height: 13px; background: var(--track); }
.track i { display: block; height: 100%; background: var(--colour); }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 8px; font-size: 12px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin: 0 5px -1px 0;
            background: var(--colour); }
svg { display: block; width: 100%; overflow: visible; }
svg text { font-size: 11px; fill: var(--faint); }
svg line { stroke: var(--rule); }
svg line.reference { stroke: var(--faint); stroke-dasharray: 4 3; }
svg polyline { fill: none; stroke: var(--colour); stroke-width: 2; }
svg polyline.thin { stroke-width: 1; }
svg circle, svg rect { fill: var(--colour); }
svg rect { shape-rendering: crispEdges; }

.tuned { --colour: #0072b2; }
.kokkos { --colour: #e69f00; }
.native { --colour: #009e73; }
.violet, .unstable { --colour: #cc79a7; }
.sky { --colour: #56b4e9; }
.grey, .same { --colour: #8d98a5; }
.faster { --colour: #0072b2; }
.healthy { --colour: var(--track); }
.marginal { --colour: #d3dbe4; }
.noisy { --colour: #ecd078; }
.lagging { --colour: #f08a4b; }
.far-behind, .slower { --colour: #c62d1f; }
.missing { --colour: #8a6fc9; }
.wrong { --colour: #111; }
)css";

}  // namespace assay::report
