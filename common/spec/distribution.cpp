#include "common/spec/distribution.h"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/normal.hpp>

#include "common/spec/parameters.h"

namespace emosweep {
namespace {

// Enough to hide what arithmetic has added, so that 3 × 0.1 is 0.3.
constexpr int exact_digits = 12;

// Adding zero turns -0 into 0, so that the two make one config.
double round_to_digits(double value, int digits) {
  return parse_number<double>(fmt::format("{:.{}g}", value, digits)).value_or(0) + 0;
}

domain::Real domain_of(const Field& field, const SettingSpec& spec) {
  if (const auto* whole = std::get_if<domain::Integer>(&spec.domain)) {
    return {static_cast<double>(whole->min), static_cast<double>(whole->max)};
  }
  if (!std::holds_alternative<domain::Real>(spec.domain)) {
    field.refuse("is not a number, so it has no range; list its `values`");
  }
  return std::get<domain::Real>(spec.domain);
}

double read_positive(const Field& map, const char* key, double most = 1e15) {
  const Field* field = map.find(key);
  if (field != nullptr && (field->real() < 1e-15 || field->real() > most)) {
    field->refuse("must be above 0 and at most {}, not {}", most, field->scalar);
  }
  return field != nullptr ? field->real() : 1;
}

}  // namespace

std::vector<std::string> Distribution::names() {
  return {"int_uniform",
          "uniform",
          "q_uniform",
          "log_uniform",
          "q_log_uniform",
          "inv_log_uniform",
          "log_uniform_values",
          "q_log_uniform_values",
          "inv_log_uniform_values",
          "normal",
          "q_normal",
          "log_normal",
          "q_log_normal",
          "beta",
          "q_beta"};
}

Distribution::Distribution(const Field& field, const SettingSpec& spec)
    : is_whole_(std::holds_alternative<domain::Integer>(spec.domain)) {
  const domain::Real domain = domain_of(field, spec);
  const Field* named = field.find("distribution");
  const Field* q = field.find("q");
  const char* unstepped = is_whole_ ? "int_uniform" : "uniform";
  name_ = named != nullptr ? named->text() : (q != nullptr ? "q_uniform" : unstepped);
  const bool has_step = name_.starts_with("q_");
  if (q != nullptr && !has_step) {
    q->refuse("{} takes no step; only the distributions that start with q_ do", name_);
  }
  if (has_step || is_whole_ || name_ == "int_uniform") {
    step_ = read_positive(field, "q");
  }
  if (q != nullptr && is_whole_) {
    q->integer();
  }
  const std::string family = name_.substr(has_step ? 2 : 0);
  read_shape(field, family);
  cut_to(domain.min, domain.max);

  // Rates from 1e-5 to 0.1, taken for exponents, would all be just above 1.
  const bool is_bounded = shape_ == Shape::uniform;
  const bool strays = share_cut_off() > (is_bounded ? 0.05 : 0.99);
  if (family.ends_with("log_uniform") &&
      (strays || (field.require("min").real() >= 0 && field.require("max").real() <= 1))) {
    field.refuse(
        "{0} takes natural-log exponents, so it would draw from {1:.4g} to {2:.4g}; {0}_values "
        "takes the values themselves",
        name_, std::exp(a_), std::exp(b_));
  }
  if (strays) {
    field.refuse("must be from {} to {}, and {:.0f}% of this {} is not", domain.min, domain.max,
                 100 * share_cut_off(), is_bounded ? "range" : "distribution");
  }
  if (has_step && at(0.01) == at(0.99) && (q == nullptr || is_logarithmic_)) {
    field.refuse("would always be rounded to the same multiple of {}; give a smaller `q`", step_);
  }
}

void Distribution::read_shape(const Field& field, std::string_view family) {
  is_logarithmic_ = family.contains("log_");
  if (family.ends_with("normal")) {
    field.allow_only({"distribution", "mu", "sigma", "q"});
    shape_ = Shape::normal;
    a_ = field.find("mu") != nullptr ? field.require("mu").real() : 0;
    b_ = read_positive(field, "sigma");
    return;
  }
  if (family == "beta") {
    field.allow_only({"distribution", "a", "b", "q"});
    shape_ = Shape::beta;
    a_ = read_positive(field, "a", 1000);
    b_ = read_positive(field, "b", 1000);
    return;
  }
  field.allow_only({"distribution", "min", "max", "q"});
  const Field& min = field.require("min");
  const Field& max = field.require("max");
  if (family == "int_uniform" ? min.integer() > max.integer() : min.real() >= max.real()) {
    max.refuse("must be above `min`, {}, not {}", min.scalar, max.scalar);
  }
  std::tie(a_, b_) = std::pair(min.real(), max.real());
  if (family == "int_uniform") {
    std::tie(a_, b_) = std::pair(a_ - 0.5, b_ + 0.5);
  } else if (family == "inv_log_uniform") {
    std::tie(a_, b_) = std::pair(-b_, -a_);
  } else if (family.ends_with("_values") && a_ <= 0) {
    min.refuse("must be above 0 on a logarithmic scale, not {}", min.scalar);
  } else if (family.ends_with("_values")) {
    std::tie(a_, b_) = std::pair(std::log(a_), std::log(b_));
  }
}

void Distribution::cut_to(double low, double high) {
  constexpr double slack = 1e-9;
  low_ = step_ > 0 ? step_ * std::ceil(low / step_ - slack) : low;
  high_ = step_ > 0 ? step_ * std::floor(high / step_ + slack) : high;
  // What would be rounded to a step outside the domain goes to the nearest one inside.
  first_ = cumulative(std::min(low, low_ - step_ / 2));
  last_ = low_ <= high_ ? cumulative(std::max(high, high_ + step_ / 2)) : first_;
}

double Distribution::cumulative(double value) const {
  if (is_logarithmic_ && value <= 0) {
    return 0;
  }
  const double x = is_logarithmic_ ? std::log(value) : value;
  switch (shape_) {
    case Shape::uniform:
      return std::clamp((x / 2 - a_ / 2) / (b_ / 2 - a_ / 2), 0.0, 1.0);
    case Shape::normal:
      return cdf(boost::math::normal(a_, b_), x);
    default:
      return cdf(boost::math::beta_distribution(a_, b_), std::clamp(x, 0.0, 1.0));
  }
}

double Distribution::inverse(double probability) const {
  const double p = std::clamp(probability, 1e-12, 1 - 1e-12);
  double x = std::lerp(a_, b_, p);
  if (shape_ == Shape::normal) {
    x = quantile(boost::math::normal(a_, b_), p);
  } else if (shape_ == Shape::beta) {
    x = quantile(boost::math::beta_distribution(a_, b_), p);
  }
  return is_logarithmic_ ? std::exp(x) : x;
}

SettingValue Distribution::at(double quantile) const {
  double value = inverse(std::lerp(first_, last_, quantile));
  int digits = exact_digits;
  if (step_ > 0) {
    value = step_ * std::round(value / step_);
  } else {
    // Four digits read well in a table. A narrow range takes more.
    const double size = is_logarithmic_ ? 1 : std::abs(value);
    const double spread = shape_ == Shape::uniform ? b_ - a_ : b_;
    const double narrowness = shape_ == Shape::beta ? 1 : size / spread;
    digits = 4 + std::clamp<double>(std::floor(std::log10(narrowness)), 0, exact_digits - 4);
  }
  value = round_to_digits(std::clamp(value, low_, high_), digits);
  return is_whole_ ? SettingValue(static_cast<std::int64_t>(value)) : SettingValue(value);
}

std::pair<double, double> Distribution::span_of(double value) const {
  const auto quantile_of = [&](double edge) {
    return std::clamp((cumulative(edge) - first_) / (last_ - first_), 0.0, 1.0);
  };
  return {quantile_of(value - step_ / 2), quantile_of(value + step_ / 2)};
}

std::vector<SettingValue> Distribution::grid(const Field& field, const SettingSpec& spec) const {
  if (name_ != "int_uniform" && name_ != "q_uniform") {
    field.refuse(
        "a grid cannot search {}; say `method: random` or `bayes`, list the `values`, or give a "
        "step `q`",
        quote(name_));
  }
  // As in W&B, q_uniform leaves out its `max`.
  const double count = std::ceil((b_ - a_) / step_ - 1e-9);
  if (count < 1 || count > max_jobs) {
    field.refuse("the range has {} values; it needs 1 to {}", count + 0, max_jobs);
  }
  std::vector<SettingValue> values;
  values.reserve(count);
  const double min = field.require("min").real();
  for (int i = 0; i < count; ++i) {
    values.push_back(spec.read(field.holding(round_to_digits(min + i * step_, exact_digits))));
  }
  return values;
}

}  // namespace emosweep
