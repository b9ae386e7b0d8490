#include "common/spec/expansion.h"

#include <algorithm>
#include <ranges>

#include "common/base/random.h"

namespace emosweep {
namespace {

// The last parameter changes fastest. Empty past the grid's end.
std::optional<Settings> grid_point(const SweepFile& file, std::int64_t index) {
  if (index >= file.search.run_cap.value_or(max_jobs)) {
    return std::nullopt;
  }
  Settings point;
  for (const Parameter& axis : std::views::reverse(file.parameters)) {
    point.values[axis.name] = axis.values[index % axis.values.size()];
    index /= axis.values.size();
  }
  return index == 0 ? std::optional(std::move(point)) : std::nullopt;
}

// Each parameter has a stream of its own, so the others and their order do not change its draws.
Settings random_point(const SweepFile& file, std::int64_t index) {
  Settings point;
  for (const Parameter& axis : file.parameters) {
    const std::uint64_t stream = derive_seed(file.search.seed, axis.name);
    point.values[axis.name] = axis.at(to_unit_interval(derive_seed(stream, index)));
  }
  return point;
}

std::size_t hash_of(const Settings& settings) {
  std::size_t hash = 0;
  for (const SettingValue& value : std::views::values(settings.values)) {
    hash = derive_seed(hash, std::hash<SettingValue>()(value));
  }
  return hash;
}

}  // namespace

Expansion::Expansion(const SweepFile& file, const PlanContext& context, std::vector<Config> known)
    : file_(file), resolver_(file, context), configs_(std::move(known)) {
  for (Config& config : configs_) {
    resolver_.assess(config);
    indices_.emplace(hash_of(config.settings), indices_.size());
    for (const std::string& variant : config.variants) {
      ++counts_[variant];
    }
  }
}

void Expansion::fill(std::int64_t cap) {
  std::vector<const Variant*> all;
  std::ranges::transform(file_.variants, std::back_inserter(all),
                         [](const Variant& variant) { return &variant; });
  fill(all, cap);
  for (const Variant& variant : file_.variants) {
    if (refusal_ && count(variant.name) == 0) {
      file_.mention(refusal_->settings, &variant).refuse("{}", refusal_->text);
    }
  }
}

void Expansion::fill(std::vector<const Variant*> variants, std::int64_t cap) {
  const bool is_grid = file_.search.method == Method::grid;
  std::map<const Variant*, std::int64_t> last_new;
  std::set<Settings> drawn;
  for (std::int64_t index = 0;; ++index) {
    // Had a space of n points one left, 20 n draws would find it all but surely.
    std::erase_if(variants, [&](const Variant* variant) {
      const std::int64_t has = count(variant->name);
      return has >= cap || (!is_grid && index - last_new[variant] > 1000 + 20 * has);
    });
    const auto point = is_grid ? grid_point(file_, index) : random_point(file_, index);
    if (variants.empty() || !point) {
      return;
    }
    if (is_grid || drawn.insert(*point).second) {
      for (const Variant* variant : variants) {
        if (add(*variant, *point)) {
          last_new[variant] = index;
        }
      }
    }
  }
}

bool Expansion::add_one(const Variant& variant, const std::vector<Settings>& points) {
  const std::int64_t before = count(variant.name);
  if (std::ranges::none_of(points, [&](const Settings& point) { return add(variant, point); })) {
    fill({&variant}, before + 1);
  }
  return count(variant.name) > before;
}

std::int64_t Expansion::count(const std::string& variant) const {
  const auto found = counts_.find(variant);
  return found == counts_.end() ? 0 : found->second;
}

// Returns whether the variant has gained a config.
bool Expansion::add(const Variant& variant, const Settings& point) {
  Config made{variant.model, resolver_.resolve(variant, point)};
  const std::size_t hash = hash_of(made.settings);
  const auto [first, last] = indices_.equal_range(hash);
  auto entry = std::find_if(first, last, [&](const auto& other) {
    const Config& known = configs_[other.second];
    return known.model == made.model && known.settings == made.settings;
  });
  if (entry == last) {
    if (!admit(made, variant)) {
      return false;
    }
    entry = indices_.emplace(hash, configs_.size());
    configs_.push_back(std::move(made));
  }
  std::vector<std::string>& variants = configs_[entry->second].variants;
  if (std::ranges::contains(variants, variant.name)) {
    return false;
  }
  variants.push_back(variant.name);
  ++counts_[variant.name];
  return true;
}

// A grid's points were each asked for, whereas a draw that cannot run is only passed over.
bool Expansion::admit(Config& config, const Variant& variant) {
  const auto [memory, refusal, warning] = resolver_.assess(config, &variant);
  if (refusal && file_.search.method == Method::grid) {
    file_.mention(refusal->settings, &variant).refuse("{}", refusal->text);
  }
  if (refusal && !refusal_) {
    refusal_ = refusal;
    warnings_.push_back(file_.mention(refusal->settings, &variant)
                            .remark(refusal->text + "; such draws are passed over"));
  }
  if (!refusal && warning && warned_.insert(warning->text).second) {
    warnings_.push_back(file_.mention(warning->settings, &variant).remark(warning->text));
  }
  return !refusal;
}

}  // namespace emosweep
