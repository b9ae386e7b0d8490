#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/spec/config.h"

namespace emosweep {

// Gathers a sweep's configs, each of them once. The arguments must outlive it.
class Expansion {
 public:
  // `known` are the configs that the sweep has already, with only their models, settings and
  // variants. They come first.
  Expansion(const SweepFile& file, const PlanContext& context, std::vector<Config> known = {});

  // Gives each variant the grid's points, or random ones, until it has `cap` configs or there are
  // no more. The variants take turns, and get the same points. Throws InputError.
  void fill(std::int64_t cap);

  // Gives the variant one more config: that of the first of the points that makes a new and valid
  // one, or else of a random point. Returns whether there was any left.
  bool add_one(const Variant& variant, const std::vector<Settings>& points);

  std::int64_t count(const std::string& variant) const;
  const std::vector<Config>& configs() const { return configs_; }
  // It can add no more afterwards, but still counts them.
  std::vector<Config> take_configs() { return std::move(configs_); }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void fill(std::vector<const Variant*> variants, std::int64_t cap);
  bool add(const Variant& variant, const Settings& point);
  bool admit(Config& config, const Variant& variant);

  const SweepFile& file_;
  Resolver resolver_;
  std::vector<Config> configs_;
  std::unordered_multimap<std::size_t, std::size_t> indices_;  // By the hash of their settings.
  std::map<std::string, std::int64_t> counts_;
  std::optional<Remark> refusal_;  // Of the first draw that was passed over.
  std::set<std::string> warned_;
  std::vector<std::string> warnings_;
};

}  // namespace emosweep
