#include "scheduler/report/paper/drawing.h"

#include <array>

#include <boost/algorithm/string/replace.hpp>

#include "common/base/display.h"
#include "common/base/overloaded.h"
#include "scheduler/report/latex.h"

namespace emosweep {
namespace {

constexpr double points_in_a_pixel = 0.75;

std::string escape_xml(const std::string& text) {
  std::string escaped = one_line(text);
  // XML has no way to write the last two.
  for (const auto& [from, to] : {std::pair{"&", "&amp;"},
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\ufffe", "\ufffd"},
                                 {"\uffff", "\ufffd"}}) {
    boost::replace_all(escaped, from, to);
  }
  return escaped;
}

std::string hex(Drawing::Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

}  // namespace

std::string Drawing::svg(const std::string& title) const {
  const Overloaded write{
      [](const Box& box) {
        return fmt::format(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", box.x,
            box.y, box.width, box.height, hex(box.colour));
      },
      [](const Dot& dot) {
        return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", dot.x, dot.y,
                           dot.radius, hex(dot.colour));
      },
      [](const Line& line) {
        return fmt::format(
            R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="0.5"/>)", line.x,
            line.y, line.to_x, line.to_y, hex(line.colour));
      },
      [](const Label& label) {
        constexpr std::array anchors{"start", "middle", "end"};
        return fmt::format(
            R"svg(<text transform="translate({:.1f} {:.1f}) rotate({})" dy="0.35em" )svg"
            R"(text-anchor="{}" fill="{}">{}</text>)",
            label.x, label.y, -label.degrees, anchors.at(static_cast<int>(label.anchor)),
            hex(label.colour), escape_xml(label.text));
      }};
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif" font-size="{2}">)"
      "\n<title>{3}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n",
      width, height, font_size, escape_xml(title));
  for (const auto& shape : shapes) {
    text += std::visit(write, shape) + "\n";
  }
  return text + "</svg>\n";
}

std::string Drawing::latex() const {
  const auto put = [&](double x, double y, Colour colour, const std::string& what) {
    return fmt::format("\\put({:.1f},{:.1f}){{\\color[RGB]{{{},{},{}}}{}}}\n", x, height - y,
                       colour.red, colour.green, colour.blue, what);
  };
  const Overloaded write{
      [&](const Box& box) {
        return put(box.x, box.y + box.height, box.colour,
                   fmt::format(R"(\rule{{{:.1f}\unitlength}}{{{:.1f}\unitlength}})", box.width,
                               box.height));
      },
      [&](const Dot& dot) {
        return put(dot.x, dot.y, dot.colour, fmt::format(R"(\circle*{{{}}})", 2 * dot.radius));
      },
      [&](const Line& line) {
        // \line knows only a few slopes.
        return put(line.x, line.y, line.colour,
                   fmt::format(R"(\qbezier(0,0)(0,0)({:.1f},{:.1f}))", line.to_x - line.x,
                               line.y - line.to_y));
      },
      [&](const Label& label) {
        constexpr std::array anchors{"[l]", "", "[r]"};
        return put(
            label.x, label.y, label.colour,
            fmt::format(R"(\rotatebox{{{}}}{{\makebox(0,0){}{{\strut {}}}}})", label.degrees,
                        anchors.at(static_cast<int>(label.anchor)), escape_latex(label.text)));
      }};
  std::string text = fmt::format(
      "\\setlength{{\\unitlength}}{{{0}pt}}\\fontsize{{{1}}}{{{1}}}\\sffamily%\n"
      "\\begin{{picture}}({2:.0f},{3:.0f})\n",
      points_in_a_pixel, font_size * points_in_a_pixel, width, height);
  for (const auto& shape : shapes) {
    text += std::visit(write, shape);
  }
  return text + "\\end{picture}";
}

}  // namespace emosweep
