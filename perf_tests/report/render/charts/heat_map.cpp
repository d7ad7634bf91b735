#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "model/group_by.hpp"
#include "model/named_row.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"
#include "render/escape.hpp"

namespace assay::report {
namespace {

constexpr double map_left = 250;
constexpr double map_width = 830;
constexpr double map_top = 126;
constexpr double named_height = 13;
constexpr double band_height = 2;
constexpr std::size_t most_named_nodes = 48;
constexpr std::size_t most_bands = 120;
constexpr double far_behind = -0.2;

std::string_view finding_colour(const Finding& finding) {
  if (finding.verdict == RowVerdict::wrong) return "wrong";
  if (finding.verdict == RowVerdict::unstable) return "unstable";
  if (finding.verdict == RowVerdict::below_floor) return "far-behind";
  if (finding.verdict == RowVerdict::missing) return "missing";
  if (finding.verdict == RowVerdict::too_noisy) return "noisy";
  if (finding.verdict != RowVerdict::slower) return "marginal";
  return finding.change() < far_behind ? "far-behind" : "lagging";
}

class HeatMap {
 public:
  explicit HeatMap(const GroupVerdict& group)
      : group_(group),
        cell_width_(map_width / static_cast<double>(group.rows.size())),
        x_of_row_(group.rows.size()) {
    std::vector<std::size_t> rows(group.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    double x = map_left;
    for (const auto& operation :
         group_by(rows, [&](std::size_t row) { return operation_at(row); })) {
      first_rows_.push_back(operation.front());
      for (const std::size_t row : operation) x_of_row_[row] = std::exchange(x, x + cell_width_);
    }
  }

  std::string draw() && {
    const std::span<const NodeVerdict> nodes = group_.nodes;
    const std::size_t failing = group_.failing_nodes();
    const std::size_t named =
        nodes.size() <= most_named_nodes ? nodes.size() : std::min(failing, most_named_nodes);
    for (const NodeVerdict& node : nodes.first(named)) {
      label(named_height, shortened(node.node->label(), 42));
      draw_line({&node, 1}, named_height, true);
    }
    const std::size_t healthy_from = std::max(named, failing);
    draw_bands(nodes.subspan(named, healthy_from - named), "more failing node");
    draw_bands(nodes.subspan(healthy_from), "passing node");
    draw_operations();
    return svg(map_left + map_width + 56, y_ + 4, "Each node's rows against the median", markup_);
  }

 private:
  [[nodiscard]] std::string_view operation_at(std::size_t row) const {
    return operation_of(group_.rows[row].name);
  }

  void label(double height, std::string_view text) {
    markup_ += svg_text(map_left - 8, y_ + height / 2, Anchor::end, text);
  }

  void cell(double x, double width, double height, std::string_view colour, std::string_view tip) {
    markup_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}")",
                           colour, x, y_, width, height);
    markup_ += tip.empty() ? "/>" : fmt::format("><title>{}</title></rect>", escape_markup(tip));
  }

  // Where nodes share a line the gravest finding shows, so that no fault is averaged away.
  void draw_line(std::span<const NodeVerdict> nodes, double height, bool is_named) {
    std::vector<const Finding*> findings;
    for (const NodeVerdict& node : nodes) {
      for (const Finding& finding : node.findings) findings.push_back(&finding);
    }
    std::ranges::sort(findings, {}, [](const Finding* f) { return std::pair(f->row, f->rank()); });
    findings.erase(std::ranges::unique(findings, {}, &Finding::row).begin(), findings.end());

    const double filled = is_named ? height - 1 : height;
    cell(map_left, map_width, filled, "healthy", "");
    for (const Finding* finding : findings) {
      const std::string tip =
          is_named ? fmt::format("{} {}", group_.rows[finding->row].name, group_.describe(*finding))
                   : "";
      cell(x_of_row_[finding->row], std::max(cell_width_, 1.0), filled, finding_colour(*finding),
           tip);
    }
    markup_ += '\n';
    y_ += height;
  }

  void draw_bands(std::span<const NodeVerdict> nodes, std::string_view noun) {
    if (nodes.empty()) return;
    const std::size_t per_band = (nodes.size() + most_bands - 1) / most_bands;
    y_ += 8;
    const double bottom = y_ + named_height;
    label(named_height, fmt::format("{}, {} to a line", count_of(nodes.size(), noun), per_band));
    for (std::size_t first = 0; first < nodes.size(); first += per_band) {
      draw_line(nodes.subspan(first, std::min(per_band, nodes.size() - first)), band_height, false);
    }
    y_ = std::max(y_, bottom);
  }

  void draw_operations() {
    double labelled_up_to = 0;
    for (const std::size_t row : first_rows_) {
      const double x = x_of_row_[row];
      markup_ += svg_line(x, map_top - 5, x, y_);
      if (x < labelled_up_to) continue;
      labelled_up_to = x + 13;
      markup_ +=
          fmt::format(R"svg(<g transform="translate({:.1f} {}) rotate(-60)">{}</g>)svg", x + 4,
                      map_top - 6, svg_text(0, 0, Anchor::start, shortened(operation_at(row), 23)));
    }
  }

  const GroupVerdict& group_;
  double cell_width_;
  std::vector<double> x_of_row_;
  /// Of each operation.
  std::vector<std::size_t> first_rows_;
  double y_ = map_top;
  std::string markup_;
};

}  // namespace

std::string heat_maps(const std::vector<GroupVerdict>& groups) {
  const std::string keys = legend({{"as fast as the median", "healthy"},
                                   {"past half the tolerance", "marginal"},
                                   {"too noisy to tell", "noisy"},
                                   {"lagging", "lagging"},
                                   {"by over 20%, or below a floor", "far-behind"},
                                   {"unstable", "unstable"},
                                   {"missing", "missing"},
                                   {"wrong", "wrong"}});
  std::string markup;
  for (const GroupVerdict& group : groups) {
    const auto has_news = [](const NodeVerdict& node) { return node.is_judged || node.fails(); };
    if (group.rows.empty() || std::ranges::none_of(group.nodes, has_news)) continue;
    markup += chart_section("Nodes by rows: " + group.hardware,
                            "One column per row, the worst nodes on top: point at a cell for its "
                            "figures. Where nodes share a line, it shows the worst of them.",
                            keys + HeatMap(group).draw());
  }
  return markup;
}

}  // namespace assay::report
