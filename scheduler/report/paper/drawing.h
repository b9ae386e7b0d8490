#pragma once

#include <string>
#include <variant>
#include <vector>

namespace emosweep {

// Shapes in pixels from the top left, later ones over earlier. It is written both as SVG and as a
// LaTeX picture, so that pdfLaTeX needs no converter.
struct Drawing {
  struct Colour {
    int red;
    int green;
    int blue;
  };
  enum class Anchor { start, middle, end };

  struct Box {
    double x;
    double y;
    double width;
    double height;
    Colour colour;
  };
  struct Dot {
    double x;
    double y;
    double radius;
    Colour colour;
  };
  struct Line {
    double x;
    double y;
    double to_x;
    double to_y;
    Colour colour;
  };
  // Its middle is at `y`. It turns anticlockwise about its anchor.
  struct Label {
    double x;
    double y;
    std::string text;
    Anchor anchor = Anchor::middle;
    Colour colour{30, 30, 30};
    int degrees = 0;
  };

  static constexpr double font_size = 12;

  double width;
  double height;
  std::vector<std::variant<Box, Dot, Line, Label>> shapes;

  std::string svg(const std::string& title) const;
  // Needs the packages color and graphicx.
  std::string latex() const;
};

}  // namespace emosweep
