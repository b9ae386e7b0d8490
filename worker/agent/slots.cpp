#include "worker/agent/slots.h"

#include <algorithm>
#include <set>
#include <thread>

#include <sched.h>

namespace emosweep {

int usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : static_cast<int>(std::thread::hardware_concurrency());
}

Capacity divide_machine(const Hardware& hardware, int cores, std::optional<Device> device,
                        std::optional<int> slots) {
  if (device == Device::gpu && hardware.gpus == 0) {
    throw InputError("the trainer sees no GPU; if there is one, build with `make CUDA=on`");
  }
  if (hardware.gpus > 0 && device != Device::cpu) {
    const int count = slots.value_or(hardware.gpus);
    return {Device::gpu, count, std::min(count, hardware.gpus), hardware.gpu_bf16};
  }
  const int count = slots.value_or(std::max(2, cores / 4));
  return {Device::cpu, count, count, hardware.cpu_bf16};
}

std::vector<int> units_of(const std::vector<int>& slots, const Capacity& capacity) {
  std::set<int> units;
  for (const int slot : slots) {
    units.insert(slot % capacity.units);
  }
  return {units.begin(), units.end()};
}

}  // namespace emosweep
