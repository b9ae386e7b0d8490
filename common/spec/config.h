#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/spec/sweep_file.h"

namespace emosweep {

// What configs depend on outside their file.
struct PlanContext {
  Json dataset;  // As `describe_dataset` gives it.
  // Of a RoBERTa, by its name. Throws InputError if there is no such encoder.
  std::function<EncoderShape(const std::string& name)> encoder_shape;
};

struct Encoding {
  Settings settings;
  MemoryNeed memory;
};

struct Config {
  const ModelSpec* model;
  Settings settings;
  std::vector<std::string> variants;  // More than one if they come to the same settings.
  std::optional<Encoding> encoding;   // If it needs an encode job.
  MemoryNeed memory;
};

// Makes a file's configs from points of its search. The arguments must outlive it.
class Resolver {
 public:
  Resolver(const SweepFile& file, const PlanContext& context);

  // The defaults, the preset, the file's settings, the point and the variant, each over the last.
  Settings resolve(const Variant& variant, const Settings& point) const;

  // Fills in the config's encoding and memory, and returns what its model has to say of it. Throws
  // InputError if it cannot have its encoder, with the place where the variant names that.
  Assessment assess(Config& config, const Variant* variant = nullptr);

 private:
  EncoderShape encoder_of(const Config& config);

  const SweepFile& file_;
  const PlanContext& context_;
  int vector_width_ = 0;
  Scale scale_;
  std::map<std::string, EncoderShape> shapes_;
};

}  // namespace emosweep
