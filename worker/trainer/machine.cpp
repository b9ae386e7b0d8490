#include "worker/trainer/machine.h"

#include <fstream>

#include <ATen/Parallel.h>
#include <sys/resource.h>
#include <torch/version.h>

#include "common/base/words.h"
#include "common/job/build.h"
#include "models/layers/backends/version.h"
#include "models/layers/product.h"
#include "worker/trainer/backends/cards.h"
#include "worker/trainer/tensor_heap.h"

namespace emosweep {
namespace {

std::string processor_name() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    if (line.starts_with("model name")) {
      return line.substr(std::min(line.size(), line.find(':') + 2));
    }
  }
  return "an unknown processor";
}

}  // namespace

Hardware probe_hardware() {
  const std::vector<Card> cards = list_cards();
  Hardware hardware{.cpu_bf16 = cpu_has_bf16_products(), .gpus = static_cast<int>(cards.size())};
  hardware.libraries = gpu_libraries();
  if (!cards.empty()) {
    hardware.gpu_bf16 = std::ranges::all_of(cards, &Card::has_bf16);
    hardware.gpu_mib = std::ranges::min(cards, {}, &Card::memory_mib).memory_mib;
  }
  return hardware;
}

Platform describe_platform(const RankJob& job) {
  Platform platform{std::string(build_id()), gpu_libraries()};
  platform.libraries["libtorch"] = TORCH_VERSION;
  if (const auto version = onednn_version()) {
    platform.libraries["onednn"] = *version;
  }
  platform.hardware = job.device == Device::gpu ? list_cards().at(job.card).name
                                                : fmt::format("{}, {}", processor_name(),
                                                              count_of(job.threads, "thread"));
  return platform;
}

at::Device claim_device(const RankJob& job) {
  use_tensor_heap();
  // L2 drives unused weights down to denormals, which are slow. New threads inherit this.
  at::globalContext().setFlushDenormal(true);
  at::set_num_threads(job.threads);
  if (job.device == Device::cpu) {
    return at::kCPU;
  }
  use_gpu(job.card);
  return {at::kCUDA, static_cast<at::DeviceIndex>(job.card)};
}

double peak_rss_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024.0;
}

}  // namespace emosweep
