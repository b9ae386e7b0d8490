#include "scheduler/store/points.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace emosweep {
namespace {

using Point = NewPoints::Point;

// As the statements of sql/queries/points.sql take them.
struct Columns {
  explicit Columns(const NewPoints::Curves& by_attempt) {
    for (const auto& [attempt, by_name] : by_attempt) {
      for (const auto& [name, own] : by_name) {
        curves.push_back(
            Json::array({attempt.job, attempt.number, name, points.size() + 1,
                         points.size() + own.size(), own.front().step, own.back().step}));
        points.append_range(own);
      }
    }
  }

  void insert(Transaction& transaction, std::string_view statement) const {
    // As PostgreSQL spells an array, which it reads far faster than JSON.
    const auto spell = [&](auto member) {
      return fmt::format("{{{}}}", fmt::join(std::views::transform(points, member), ","));
    };
    transaction.rows(statement, curves, spell(&Point::step), spell(&Point::time),
                     spell(&Point::value));
  }

  Json curves;
  std::vector<Point> points;
};

}  // namespace

bool is_tame(double value) {
  return std::abs(value) < 1e100;
}

void NewPoints::add(Attempt attempt, const std::string& name, const Point& point) {
  (is_tame(point.value) ? tame_ : wild_)[attempt][name].push_back(point);
}

void NewPoints::store(Transaction& transaction) {
  if (!wild_.empty()) {
    Columns(wild_).insert(transaction, "wild_points_merge");
  }
  if (tame_.empty()) {
    return;
  }
  for (auto& by_name : std::views::values(tame_)) {
    for (std::vector<Point>& points : std::views::values(by_name)) {
      std::ranges::sort(points);
      points.erase(std::ranges::unique(points).begin(), points.end());
    }
  }
  const Columns columns(tame_);
  // Looking for each point before it is inserted takes nearly twice as long.
  if (transaction.find("curves_overlap", columns.curves)) {
    columns.insert(transaction, "points_merge");
    transaction.rows("stretches_outdate", columns.curves);
  } else {
    columns.insert(transaction, "points_append");
  }
  transaction.rows("stretches_add", columns.curves);
}

}  // namespace emosweep
