#include <fstream>

#include <unistd.h>

#include "cli/doctor/findings.h"
#include "cli/output.h"
#include "common/base/words.h"
#include "common/process/child.h"
#include "worker/agent/slots.h"
#include "worker/agent/trainers.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;
using enum Verdict;

// Empty if it cannot be read.
std::string first_line(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

bool is_nvidia_card(const fs::path& device) {
  return first_line(device / "vendor") == "0x10de" &&
         first_line(device / "class").starts_with("0x03");
}

Finding examine_driver() {
  if (const std::string version = first_line("/sys/module/nvidia/version"); !version.empty()) {
    return {"driver", ok, "NVIDIA's driver " + version};
  }
  std::error_code has_no_bus;
  if (std::ranges::any_of(fs::directory_iterator("/sys/bus/pci/devices", has_no_bus),
                          is_nvidia_card)) {
    return {"driver", failure, "there is an NVIDIA card, and its driver is not loaded",
            "Install NVIDIA's driver and restart, until `nvidia-smi` lists the card."};
  }
  return {"driver", ok, "no NVIDIA driver is loaded, and no card asks for one"};
}

std::string describe_build(const Hardware& hardware) {
  std::string text = hardware.libraries.empty() ? "it is built for CPUs" : "it is built for GPUs";
  for (const auto& [name, version] : hardware.libraries) {
    text += fmt::format("; {} {}", name, version);
  }
  return text;
}

Finding examine_gpus(const Hardware& hardware) {
  if (const auto why = explain_unused_gpu(hardware)) {
    std::string remedy = why->remedy + ".";
    remedy[0] = std::toupper(remedy[0]);
    return {"gpu", failure, "the GPU is not used: " + why->cause, remedy};
  }
  if (hardware.gpus == 0) {
    return {"gpu", ok,
            fmt::format("none is in sight; jobs train on {}", count_of(usable_cores(), "core"))};
  }
  if (const auto doubt = check_gpu_kernels()) {
    return {"gpu", warning, *doubt,
            "Jobs still train, more slowly. Report this, with the output of `nvidia-smi`."};
  }
  return {"gpu", ok,
          fmt::format("a step on each of {} agrees with the CPU", count_of(hardware.gpus, "GPU"))};
}

// NCCL passes data between the ranks of one machine through it.
Finding examine_shared_memory(const Hardware& hardware) {
  constexpr std::uint64_t bytes_for_a_gpu = 256 << 20;
  std::error_code is_missing;
  const fs::space_info space = fs::space("/dev/shm", is_missing);
  const std::uint64_t free = is_missing ? 0 : space.available;
  const std::string message = fmt::format("/dev/shm has {} free", spell_bytes(free));
  if (free >= hardware.gpus * bytes_for_a_gpu) {
    return {"shared-memory", ok, message};
  }
  return {
      "shared-memory", hardware.gpus > 1 ? failure : warning, message,
      fmt::format("For NCCL, give it {}: with Docker's --shm-size, or in Kubernetes an emptyDir "
                  "of `medium: Memory`.",
                  spell_bytes(hardware.gpus * bytes_for_a_gpu))};
}

// `emosweep train`, for an epoch of a few made-up dialogues.
Command tiny_training(const ScratchFolder& folder, int ranks) {
  std::string table = "dialogue,speaker,text,label,split\n";
  for (int dialogue = 0; dialogue < 24; ++dialogue) {
    const char* split = std::array{"train", "train", "validation", "test"}.at(dialogue % 4);
    table += fmt::format("{0},A,Good {0},joy,{1}\n{0},B,Bad {0},anger,{1}\n", dialogue, split);
  }
  write_file(folder / "data.csv", table);
  write_file(folder / "job.yaml",
             fmt::format("{{model: emotionic, resources: {{ranks: {}}}, settings: {{encoder.name: "
                         "ngrams, encoder.dim: 64, hidden_size: 64, epochs: 1}}}}",
                         ranks));
  return {fs::read_symlink("/proc/self/exe"),
          {"train", folder / "job.yaml", "--data", folder / "data.csv"}};
}

// Returns why it failed.
std::optional<std::string> try_training(int ranks) {
  const ScratchFolder folder;
  Command command = tiny_training(folder, ranks);
  // Ranks that cannot reach each other would wait for ever.
  command.prepare = [] {
    alarm(180);
    return true;
  };
  const auto [exit, output, log] = run_to_end(command);
  if (exit.succeeded()) {
    return std::nullopt;
  }
  constexpr std::size_t longest = 600;
  return exit.signal() == SIGALRM ? "it did not end in three minutes"
                                  : log.substr(log.size() - std::min(log.size(), longest));
}

Finding examine_ranks(const Hardware& hardware) {
  const int ranks = hardware.gpus == 0 ? 2 : hardware.gpus;
  const bool uses_nccl = hardware.gpus > 1;
  const char* check = uses_nccl ? "nccl" : "training";
  const std::string job = fmt::format("a tiny job of {} on the {}", count_of(ranks, "rank"),
                                      hardware.gpus == 0 ? "CPU" : "GPU");
  const auto why = try_training(ranks);
  if (!why) {
    return {check, ok, job + " has trained"};
  }
  return {check, failure, fmt::format("{} failed: {}", job, *why),
          uses_nccl ? "Run a job with NCCL_DEBUG=INFO for the cause. If it hangs, try "
                      "NCCL_P2P_DISABLE=1, and then set that for the worker."
                    : "`emosweep train` shows a job's whole log. Ranks need free memory and a "
                      "loopback interface that is up."};
}

}  // namespace

void examine_training(Findings& findings) {
  findings.push_back(examine_driver());
  try {
    const Hardware hardware = ask_for_hardware();
    findings.push_back({"trainer", ok, describe_build(hardware)});
    findings.push_back(examine_gpus(hardware));
    if (hardware.gpus > 0) {
      findings.push_back(examine_shared_memory(hardware));
    }
    findings.push_back(examine_ranks(hardware));
  } catch (const Error& error) {
    findings.push_back({"trainer", failure, error.what(),
                        "Install emosweep again; emosweep-trainer must be beside it, with its "
                        "libraries. TMPDIR must be writable."});
  }
}

}  // namespace emosweep::cli
