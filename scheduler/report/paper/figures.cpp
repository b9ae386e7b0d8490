#include "scheduler/report/paper/figures.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/base/words.h"

namespace emosweep {
namespace {

using Anchor = Drawing::Anchor;
using Box = Drawing::Box;
using Dot = Drawing::Dot;
using Label = Drawing::Label;

constexpr Drawing::Colour ink{30, 30, 30};
constexpr Drawing::Colour white{255, 255, 255};
constexpr Drawing::Colour grid{225, 225, 225};
constexpr Drawing::Colour grey{150, 150, 150};
constexpr Drawing::Colour blue{24, 84, 148};
constexpr Drawing::Colour orange{214, 118, 20};
constexpr double gap = 8;
constexpr double line_height = 14;

std::string shorten(const std::string& label) {
  const std::string start = fmt::format("{:.18}", label);
  return start == label ? label : start + "…";
}

// A guess, since the font is the reader's.
double width_of(const std::string& text) {
  return 0.6 * Drawing::font_size * text.size();
}

double widest_label(const std::vector<ClassSpread>& classes) {
  double widest = 0;
  for (const ClassSpread& one : classes) {
    widest = std::max(widest, width_of(shorten(one.label)));
  }
  return widest;
}

Drawing::Colour shade(double share) {
  const auto mix = [&](int full) {
    return static_cast<int>(std::lround(250 + share * (full - 250)));
  };
  return {mix(blue.red), mix(blue.green), mix(blue.blue)};
}

Drawing draw_confusion(const Analysis& analysis, const Json& hidden) {
  constexpr double cell = 44;
  const std::vector<ClassSpread>& classes = analysis.classes;
  const double left = widest_label(classes) + line_height + 3 * gap;
  Drawing drawing{left + cell * classes.size() + gap};
  double top = gap;
  for (std::size_t gold = 0; gold < classes.size(); ++gold) {
    if (hidden == classes[gold].label) {
      continue;
    }
    drawing.shapes.emplace_back(
        Label{left - gap, top + cell / 2, shorten(classes[gold].label), Anchor::end});
    for (double x = left; const double count : analysis.confusion[gold]) {
      const double share = count / std::max(1, classes[gold].support);
      drawing.shapes.emplace_back(Box{x + 1, top + 1, cell - 2, cell - 2, shade(share)});
      drawing.shapes.emplace_back(
          Label{x + cell / 2, top + cell / 2,
                classes[gold].support > 0 ? fmt::format("{:.1f}", 100 * share) : "–",
                Anchor::middle, share > 0.6 ? white : ink});
      x += cell;
    }
    top += cell;
  }
  for (double x = left + cell / 2; const ClassSpread& predicted : classes) {
    drawing.shapes.emplace_back(
        Label{x, top + gap, shorten(predicted.label), Anchor::end, ink, 45});
    x += cell;
  }
  drawing.height = top + widest_label(classes) / std::numbers::sqrt2 + line_height + 3 * gap;
  drawing.shapes.emplace_back(Label{line_height, (gap + top) / 2, "Gold", Anchor::middle, ink, 90});
  drawing.shapes.emplace_back(
      Label{(left + drawing.width - gap) / 2, drawing.height - line_height, "Predicted"});
  return drawing;
}

// A plot whose x runs from 0 to `most`, as percentages.
struct Plot {
  double left;
  double top;
  double width;
  double height;
  double most = 1;

  double x(double share) const { return left + width * share / most; }
  double y(double share) const { return top + height * (1 - share); }

  // With room on the right, and below for the axis.
  Drawing begin(const std::string& x_title, double right) const {
    Drawing drawing{left + width + right, top + height + 3 * line_height + gap};
    const int step = most > 0.6 ? 20 : 10;
    for (int percent = 0; percent <= std::lround(100 * most); percent += step) {
      const double at = x(percent / 100.0);
      drawing.shapes.emplace_back(Box{at - 0.5, top, 1, height, percent == 0 ? grey : grid});
      drawing.shapes.emplace_back(Label{at, top + height + line_height, fmt::to_string(percent)});
    }
    drawing.shapes.emplace_back(Label{left + width / 2, drawing.height - line_height, x_title});
    return drawing;
  }
};

Drawing draw_classes(const std::vector<ClassSpread>& classes) {
  constexpr double row = 28;
  const Plot plot{widest_label(classes) + width_of(" (00000)") + gap, gap, 340,
                  row * classes.size()};
  Drawing drawing = plot.begin("F1 (%)", 5 * gap);
  double y = plot.top + row / 2;
  for (const ClassSpread& one : classes) {
    const double low = plot.x(std::max(0.0, one.f1.mean - one.f1.std.value_or(0)));
    const double high = plot.x(std::min(1.0, one.f1.mean + one.f1.std.value_or(0)));
    drawing.shapes.insert(
        drawing.shapes.end(),
        {Label{plot.left - gap, y, fmt::format("{} ({})", shorten(one.label), one.support),
               Anchor::end},
         Box{plot.left, y - 9, plot.x(one.f1.mean) - plot.left, 18, shade(0.6)},
         Label{high + gap / 2, y, fmt::format("{:.1f}", 100 * one.f1.mean), Anchor::start}});
    if (high > low) {
      drawing.shapes.insert(drawing.shapes.end(),
                            {Box{low, y - 0.5, high - low, 1, ink},
                             Box{low - 0.5, y - 4, 1, 8, ink}, Box{high - 0.5, y - 4, 1, 8, ink}});
    }
    y += row;
  }
  return drawing;
}

// The classes are named in the margin, where names can be kept apart.
Drawing draw_shares(std::vector<ClassSpread> classes, const Json& shares) {
  std::ranges::stable_sort(classes, {}, [](const ClassSpread& one) { return one.f1.mean; });
  double most = 0;
  for (const ClassSpread& one : classes) {
    most = std::max<double>(most, shares.at(one.label).at("where_present"));
  }
  const Plot plot{6 * gap, 5 * gap, 360, std::max(280.0, 2 * line_height * classes.size()),
                  std::min(1.0, std::ceil(most * 5 + 0.05) / 5)};
  Drawing drawing = plot.begin("Share of utterances (%)", widest_label(classes) + 4 * gap);
  for (int percent = 0; percent <= 100; percent += 20) {
    const double y = plot.y(percent / 100.0);
    drawing.shapes.emplace_back(Box{plot.left, y - 0.5, plot.width, 1, percent == 0 ? grey : grid});
    drawing.shapes.emplace_back(Label{plot.left - gap, y, fmt::to_string(percent), Anchor::end});
  }
  const double legend = plot.left + 130;
  drawing.shapes.insert(
      drawing.shapes.end(),
      {Label{line_height, plot.y(0.5), "F1 (%)", Anchor::middle, ink, 90},
       Dot{plot.left + 4, 2 * gap, 4, blue},
       Label{plot.left + 2 * gap, 2 * gap, "in the dataset", Anchor::start},
       Box{legend, 2 * gap - 4, 8, 8, orange},
       Label{legend + 2 * gap, 2 * gap, "in the dialogues that have the class", Anchor::start}});
  const double right = plot.x(plot.most);
  double below = drawing.height;
  for (double above = classes.size(); const ClassSpread& one : classes) {
    const double y = plot.y(one.f1.mean);
    const double overall = plot.x(shares.at(one.label).at("overall"));
    const double local = plot.x(shares.at(one.label).at("where_present"));
    below = std::max(std::min(y, below - line_height), plot.top + --above * line_height);
    drawing.shapes.insert(drawing.shapes.end(),
                          {Box{overall, y - 0.25, right - overall, 0.5, grey},
                           Drawing::Line{right, y, right + 2.5 * gap, below, grey},
                           Dot{overall, y, 4, blue}, Box{local - 4, y - 4, 8, 8, orange},
                           Label{right + 3 * gap, below, shorten(one.label), Anchor::start}});
  }
  return drawing;
}

}  // namespace

std::vector<Figure> draw_figures(const published::Paper& paper, const PaperRun& run) {
  const ReportRow& full = run.rows.front();
  if (!full.analysis) {
    return {};
  }
  const Json& dataset = run.facts().description;
  // As in the paper, a corpus that is scored without its neutral class is drawn without it.
  const Json hidden = run.metric.ends_with("_no_neutral") ? dataset.at("neutral") : Json();
  std::vector<ClassSpread> classes = full.analysis->classes;
  std::erase_if(classes, [&](const ClassSpread& one) { return hidden == one.label; });
  const auto caption = [&](std::string_view what, int figure) {
    return fmt::format(
        "{} on the test split of {}, as a mean over {}: {}.{} After Figure {} of the EmotionIC "
        "paper, whose values are not in its text.",
        paper.name, run.heading, count_of(full.n, "seed"), what,
        hidden.is_null() ? "" : " The neutral class is not shown.", figure);
  };
  return {{"confusion", caption("the percentage of each gold label that gets each prediction", 7),
           draw_confusion(*full.analysis, hidden)},
          {"classes",
           caption("each class's F1, with its standard deviation and its number of utterances", 8),
           draw_classes(classes)},
          {"shares", caption("each class's F1 against how common it is", 10),
           draw_shares(classes, dataset.at("shares"))}};
}

}  // namespace emosweep
