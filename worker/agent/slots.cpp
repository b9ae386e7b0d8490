#include "worker/agent/slots.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include <sched.h>
#include <unistd.h>

namespace emosweep {

int usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : static_cast<int>(std::thread::hardware_concurrency());
}

int usable_memory_mib() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  // A line is "0::path" in version 2 of control groups, and "N:memory:path" in version 1.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_old = line.find(":memory:") != std::string::npos;
    if (!is_old && !line.starts_with("0::")) {
      continue;
    }
    std::filesystem::path group = is_old ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup";
    for (const auto& part : std::filesystem::path(line.substr(line.find('/')))) {
      group /= part.relative_path();
      std::ifstream file(group / (is_old ? "memory.limit_in_bytes" : "memory.max"));
      if (std::int64_t limit = 0; file >> limit) {
        bytes = std::min(bytes, limit);
      }
    }
  }
  return bytes / (1 << 20);
}

Capacity divide_machine(const Hardware& hardware, int cores, int memory_mib,
                        std::optional<Device> device, std::optional<int> slots) {
  if (device == Device::gpu && hardware.gpus == 0) {
    throw InputError("the trainer sees no GPU; if there is one, build with `make CUDA=on`");
  }
  if (hardware.gpus > 0 && device != Device::cpu) {
    const int count = slots.value_or(hardware.gpus);
    return {Device::gpu, count, std::min(count, hardware.gpus), hardware.gpu_bf16,
            hardware.gpu_mib};
  }
  const int count = slots.value_or(std::max(2, cores / 4));
  return {Device::cpu, count, count, hardware.cpu_bf16, memory_mib};
}

std::vector<int> units_of(const std::vector<int>& slots, const Capacity& capacity) {
  std::set<int> units;
  for (const int slot : slots) {
    units.insert(slot % capacity.units);
  }
  return {units.begin(), units.end()};
}

}  // namespace emosweep
