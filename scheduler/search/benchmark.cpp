#include "scheduler/search/benchmark.h"

#include <cmath>
#include <numbers>

#include "common/base/random.h"
#include "common/base/stopwatch.h"
#include "scheduler/search/bayes.h"

namespace emosweep {
namespace {

using std::numbers::pi;
using X = std::vector<double>;

double square(double x) {
  return x * x;
}

double sum(const X& x, double (*term)(double)) {
  return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus(), term);
}

double branin(const X& x) {
  return square(x[1] - 5.1 / square(2 * pi) * square(x[0]) + 5 / pi * x[0] - 6) +
         10 * (1 - 1 / (8 * pi)) * std::cos(x[0]) + 10;
}

double hartmann(const X& x) {
  struct Well {
    double depth;
    std::array<double, 6> steepness;
    std::array<double, 6> centre;
  };
  constexpr std::array<Well, 4> wells{
      {{1.0, {10, 3, 17, 3.5, 1.7, 8}, {0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886}},
       {1.2, {0.05, 10, 17, 0.1, 8, 14}, {0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991}},
       {3.0, {3, 3.5, 1.7, 10, 17, 8}, {0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650}},
       {3.2, {17, 8, 0.05, 10, 0.1, 14}, {0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381}}}};
  double value = 0;
  for (const auto& [depth, steepness, centre] : wells) {
    double distance = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      distance += steepness.at(i) * square(x[i] - centre.at(i));
    }
    value -= depth * std::exp(-distance);
  }
  return value;
}

double rosenbrock(const X& x) {
  double value = 0;
  for (std::size_t i = 1; i < x.size(); ++i) {
    value += 100 * square(x[i] - square(x[i - 1])) + square(x[i - 1] - 1);
  }
  return value;
}

double ackley(const X& x) {
  const double ripple = sum(x, [](double one) { return std::cos(2 * pi * one); });
  return 20 - 20 * std::exp(-0.2 * std::sqrt(sum(x, square) / x.size())) + std::numbers::e -
         std::exp(ripple / x.size());
}

double rastrigin(const X& x) {
  return sum(x, [](double one) { return square(one) + 10 - 10 * std::cos(2 * pi * one); });
}

double styblinski_tang(const X& x) {
  return sum(x, [](double one) { return (square(square(one)) - 16 * square(one) + 5 * one) / 2; });
}

struct Function {
  std::string name;
  double (*at)(const X&);
  std::vector<domain::Real> box;
  double least = 0;
};

std::vector<Function> standard_functions() {
  return {{"branin", branin, {{-5, 10}, {0, 15}}, 0.397887},
          {"hartmann", hartmann, {6, {0, 1}}, -3.32237},
          {"rosenbrock", rosenbrock, {4, {-5, 10}}},
          {"ackley", ackley, {5, {-32.768, 32.768}}},
          {"rastrigin", rastrigin, {5, {-5.12, 5.12}}},
          {"styblinski-tang", styblinski_tang, {5, {-5, 5}}, 5 * -39.16617}};
}

// One job at a time, by way of a sweep file's parameters.
class Study {
 public:
  Study(Function function, int seed) : function_(std::move(function)), random_(seed) {
    file_.search.seed = seed;
    for (const domain::Real& range : function_.box) {
      const std::string name = fmt::format("x{}", file_.parameters.size());
      const Field field =
          Field::parse(fmt::format("{{min: {}, max: {}}}", range.min, range.max), name);
      file_.parameters.push_back(
          {.name = name, .distribution = Distribution(field, {name, range})});
    }
  }

  // Returns the regret.
  double run(int random_trials, int all_trials) {
    while (std::ssize(trials_) < all_trials) {
      const Settings point =
          std::ssize(trials_) < random_trials ? draw() : propose(file_, variant_, trials_).front();
      X x;
      for (const auto& [name, value] : point.values) {
        x.push_back(std::get<double>(value));
      }
      const double value = function_.at(x);
      trials_.push_back(
          {{variant_.name}, {{.state = JobState::succeeded, .score = -value}}, "", point});
      regret_ = std::min(regret_, value - function_.least);
    }
    return regret_;
  }

 private:
  Settings draw() {
    Settings point;
    for (const Parameter& parameter : file_.parameters) {
      point.values[parameter.name] = parameter.at(random_.uniform());
    }
    return point;
  }

  Function function_;
  Random random_;
  SweepFile file_;
  Variant variant_{"only"};
  std::vector<Trial> trials_;
  double regret_ = std::numeric_limits<double>::infinity();
};

}  // namespace

std::vector<Regrets> measure_regrets(int seeds, int trials) {
  std::vector<Regrets> all;
  for (const Function& function : standard_functions()) {
    Regrets& regrets = all.emplace_back(function.name, function.box.size());
    for (int seed = 0; seed < seeds; ++seed) {
      regrets.bayes.push_back(Study(function, seed).run(random_start(trials), trials));
      regrets.random.push_back(Study(function, seed).run(trials, trials));
    }
  }
  return all;
}

double seconds_for_a_suggestion(int trials) {
  constexpr int timed = 100;
  Study study(standard_functions().back(), 0);
  study.run(random_start(trials), trials);
  const Stopwatch stopwatch;
  study.run(0, trials + timed);
  return stopwatch.seconds() / timed;
}

}  // namespace emosweep
