#include "worker/agent/slots.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include <sched.h>
#include <unistd.h>

#include "common/base/words.h"
#include "worker/agent/slurm_grant.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

// The folders of this process's control group and of those above it, whose limits all hold.
std::vector<fs::path> control_groups(const std::string& controller) {
  std::vector<fs::path> folders;
  // A line is "0::path" in version 2, and "N:controller,controller:path" in version 1.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_old = line.contains(controller + ":/") || line.contains(controller + ",");
    if (is_old || line.starts_with("0::")) {
      fs::path folder = "/sys/fs/cgroup/" + (is_old ? controller : "");
      for (const fs::path& part : fs::path(line.substr(line.find('/')))) {
        folders.push_back(folder /= part.relative_path());
      }
    }
  }
  return folders;
}

// NVIDIA's driver makes /dev/nvidia0 and so on, and a container has those of its own cards.
bool has_gpu_device() {
  return std::ranges::any_of(fs::directory_iterator("/dev"), [](const auto& entry) {
    const std::string name = entry.path().filename();
    return name.starts_with("nvidia") && parse_number<int>(name.substr(6));
  });
}

bool is_denied_gpus() {
  const auto grant = read_slurm_grant();
  return grant && !grant->has_gpus;
}

}  // namespace

int usable_cores() {
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                  ? CPU_COUNT(&allowed)
                  : static_cast<int>(std::thread::hardware_concurrency());
  for (const fs::path& group : control_groups("cpu")) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota > 0 && period > 0) {
      cores = std::clamp<std::int64_t>(quota / period, 1, cores);
    }
  }
  const auto grant = read_slurm_grant();
  return grant ? std::min(cores, grant->cores) : cores;
}

int usable_memory_mib() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const fs::path& group : control_groups("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      if (std::int64_t limit = 0; std::ifstream(group / file) >> limit) {
        bytes = std::min(bytes, limit);
      }
    }
  }
  const int mib = bytes / (1 << 20);
  return std::min(mib, read_slurm_grant().value_or(SlurmGrant()).memory_mib.value_or(mib));
}

Capacity divide_machine(const Hardware& hardware, int cores, int memory_mib,
                        std::optional<Device> device, std::optional<int> slots) {
  if (device == Device::gpu && hardware.gpus == 0) {
    const auto why = explain_unused_gpu(hardware);
    throw InputError("the trainer sees no GPU: {}",
                     why ? why->text() : "this machine shows it none");
  }
  if (hardware.gpus > 0 && (device ? device == Device::gpu : !is_denied_gpus())) {
    const int count = slots.value_or(hardware.gpus);
    return {Device::gpu, count, std::min(count, hardware.gpus), hardware.gpu_bf16,
            hardware.gpu_mib};
  }
  const int count = slots.value_or(std::max(std::min(cores, 2), cores / 4));
  return {Device::cpu, count, count, hardware.cpu_bf16, memory_mib};
}

std::optional<UnusedGpu> explain_unused_gpu(const Hardware& hardware) {
  if (hardware.gpus > 0 && is_denied_gpus()) {
    return UnusedGpu{
        "Slurm gave this job none",
        "ask it for one with --gpus, or where it does not hand out GPUs, pass --device gpu"};
  }
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  const bool is_hidden = visible != nullptr && (*visible == '\0' || *visible == '-');
  if (hardware.gpus > 0 || is_hidden || is_denied_gpus() || !has_gpu_device()) {
    return std::nullopt;
  }
  if (hardware.libraries.contains("cuda")) {
    return UnusedGpu{
        fmt::format("CUDA {} cannot use this machine's", hardware.libraries.at("cuda")),
        "see that `nvidia-smi` works, and that it names that version of CUDA or a later one"};
  }
  return UnusedGpu{"this is a CPU build of emosweep on a machine with a GPU",
                   "install the package `emosweep=*=cuda*`, or build with `make CUDA=on`"};
}

std::vector<int> units_of(const std::vector<int>& slots, const Capacity& capacity) {
  std::set<int> units;
  for (const int slot : slots) {
    units.insert(slot % capacity.units);
  }
  return {units.begin(), units.end()};
}

}  // namespace emosweep
