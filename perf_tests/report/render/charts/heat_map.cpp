#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "assay/format/escape.hpp"
#include "model/group_by.hpp"
#include "model/named_row.hpp"
#include "present/units.hpp"
#include "present/wording.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"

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

std::string_view cell_colour(const RowRecord& row) {
  if (row.verdict == RowVerdict::wrong) return "wrong";
  if (row.verdict == RowVerdict::unstable) return "unstable";
  if (row.verdict == RowVerdict::below_floor) return "far-behind";
  if (row.verdict == RowVerdict::missing) return "missing";
  if (row.verdict == RowVerdict::too_noisy) return "noisy";
  if (row.verdict != RowVerdict::slower) return "marginal";
  return row.change() < far_behind ? "far-behind" : "lagging";
}

using Nodes = std::span<const NodeVerdict* const>;

class HeatMap {
 public:
  HeatMap(const std::vector<std::size_t>& rows, const Rules& rules)
      : rules_(rules),
        cell_width_(map_width / static_cast<double>(rows.size())),
        x_of_row_(rules.size()) {
    double x = map_left;
    for (const auto& operation :
         group_by(rows, [&](std::size_t row) { return operation_at(row); })) {
      first_rows_.push_back(operation.front());
      for (const std::size_t row : operation) x_of_row_[row] = std::exchange(x, x + cell_width_);
    }
  }

  /// The first of the `nodes` are the `failing` ones.
  std::string draw(Nodes nodes, std::size_t failing) && {
    const std::size_t named =
        nodes.size() <= most_named_nodes ? nodes.size() : std::min(failing, most_named_nodes);
    for (const NodeVerdict* const& node : nodes.first(named)) {
      label(named_height, shortened(node->node->label(), 42));
      draw_line({&node, 1}, named_height, true);
    }
    const std::size_t healthy_from = std::max(named, failing);
    draw_bands(nodes.subspan(named, healthy_from - named), "more node");
    draw_bands(nodes.subspan(healthy_from), "passing node");
    draw_operations();
    return svg(map_left + map_width + 56, y_ + 4, "Each node's rows against the median", markup_);
  }

 private:
  [[nodiscard]] std::string_view operation_at(std::size_t row) const {
    return operation_of(rules_.kind(row).name);
  }

  void label(double height, std::string_view text) {
    markup_ += svg_text(map_left - 8, y_ + height / 2, Anchor::end, text);
  }

  void cell(double x, double width, double height, std::string_view colour, std::string_view tip) {
    markup_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}")",
                           colour, x, y_, width, height);
    markup_ +=
        tip.empty() ? "/>" : fmt::format("><title>{}</title></rect>", format::escape_markup(tip));
  }

  // Where nodes share a line the gravest finding shows, so that no fault is averaged away.
  void draw_line(Nodes nodes, double height, bool is_named) {
    std::vector<RowRecord> rows;
    for (const NodeVerdict* node : nodes) {
      std::ranges::copy_if(node->rows, std::back_inserter(rows), [&](const RowRecord& row) {
        return row.verdict <= RowVerdict::too_noisy ||
               (row.verdict < RowVerdict::shown_only &&
                -row.change() > rules_[row.row].tolerance / 2);
      });
    }
    std::ranges::sort(rows, {},
                      [](const RowRecord& row) { return std::pair(row.row, row.rank()); });
    rows.erase(std::ranges::unique(rows, {}, &RowRecord::row).begin(), rows.end());

    const double filled = is_named ? height - 1 : height;
    cell(map_left, map_width, filled, "healthy", "");
    for (const RowRecord& row : rows) {
      const std::string tip =
          fmt::format("{}: {} {}", rules_.kind(row.row).name, code_of(row.verdict),
                      row.is_compared() ? format_change(row.change()) : "");
      cell(x_of_row_[row.row], std::max(cell_width_, 1.0), filled, cell_colour(row),
           is_named ? tip : "");
    }
    markup_ += '\n';
    y_ += height;
  }

  void draw_bands(Nodes nodes, std::string_view noun) {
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

  const Rules& rules_;
  double cell_width_;
  std::vector<double> x_of_row_;
  /// Of each operation.
  std::vector<std::size_t> first_rows_;
  double y_ = map_top;
  std::string markup_;
};

}  // namespace

std::string heat_maps(const Verdict& verdict, const Rules& rules) {
  const std::string keys = legend({{"as fast as the median", "healthy"},
                                   {"past half the tolerance", "marginal"},
                                   {"too noisy to tell", "noisy"},
                                   {"lagging", "lagging"},
                                   {"by over 20%, or below a floor", "far-behind"},
                                   {"unstable", "unstable"},
                                   {"missing", "missing"},
                                   {"wrong", "wrong"}});
  std::string markup;
  for (const auto& group : verdict.nodes_by_hardware()) {
    std::set<std::size_t> rows;
    std::size_t failing = 0;
    for (const NodeVerdict* node : group) {
      failing += verdict.status_of(*node) != format::exit_ok ? 1 : 0;
      for (const RowRecord& row : node->rows) rows.insert(row.row);
    }
    const auto has_news = [](const NodeVerdict* node) {
      return std::ranges::any_of(
                 node->rows,
                 [](const RowRecord& row) { return row.verdict < RowVerdict::validated; }) ||
             node->is_judged;
    };
    if (std::ranges::none_of(group, has_news)) continue;
    markup += chart_section("Nodes by rows: " + group.front()->node->hardware(),
                            "One column per row, the worst nodes on top: point at a cell for its "
                            "figures. Where nodes share a line, it shows the worst of them.",
                            keys + HeatMap({rows.begin(), rows.end()}, rules).draw(group, failing));
  }
  return markup;
}

}  // namespace assay::report
