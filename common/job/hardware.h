#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "common/base/json.h"

namespace emosweep {

enum class Device { cpu, gpu };
constexpr auto names_of(Device) {
  return std::to_array<std::string_view>({"cpu", "gpu"});
}

enum class Precision { fp32, bf16 };
constexpr auto names_of(Precision) {
  return std::to_array<std::string_view>({"fp32", "bf16"});
}

// What `emosweep-trainer --probe` prints. "bf16" means that it is faster there than fp32; where it
// is not, it still works.
struct Hardware {
  bool cpu_bf16 = false;
  int gpus = 0;
  bool gpu_bf16 = false;  // On every card.
  int gpu_mib = 0;        // The memory of the smallest card.
  std::map<std::string, std::string>
      libraries;  // The versions of "cuda" and "nccl", if it has them.
};
EMOSWEEP_JSON(Hardware, cpu_bf16, gpus, gpu_bf16, gpu_mib, libraries)

}  // namespace emosweep
