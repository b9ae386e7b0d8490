// The training benchmarks, for a machine on which only the trainer can be built. It makes its own
// dialogues and weights. Run it from the repository's root.
//
//   trainer_bench cpu|gpu [PART OF A CASE'S NAME]

#include <cstdio>
#include <cstdlib>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include "common/base/file.h"
#include "models/layers/safetensors.h"
#include "worker/trainer/inputs.h"
#include "worker/trainer/jobs.h"
#include "worker/trainer/machine.h"
#include "worker/trainer/made_up.h"

namespace emosweep {
namespace {

struct Case {
  std::string name;
  std::string model;
  std::string changes = "{}";  // To the settings.
  Precision precision = Precision::bf16;
  int ranks = 1;
  bool stock_ops = false;
};

std::vector<Case> cases() {
  using enum Precision;
  return {
      {"emotionic, meld", "emotionic"},
      {"emotionic, meld, fp32", "emotionic", "{}", fp32},
      {"emotionic, meld, stock ops", "emotionic", R"({"steps": 16})", bf16, 1, true},
      {"emotionic, meld, two ranks", "emotionic", R"({"steps": 16})", bf16, 2},
      {"emotionic, meld, batches of 32", "emotionic", R"({"batch_size": 32})"},
      {"emotionic, dailydialog", "emotionic", R"({"like": "dailydialog", "attention_layers": 6})"},
      {"emotionic, iemocap", "emotionic",
       R"({"like": "iemocap", "attention_layers": 5, "batch_size": 32})"},
      {"roberta", "roberta"},
      {"roberta, extraction", "roberta", R"({"dialogues": 1000})"},
      {"topk", "topk", R"({"steps": 8})"},
  };
}

// EmotionIC's `meld` preset at the paper's size, or a text model with one shared encoder. They are
// spelt out, since a build of the trainer alone lacks common/spec and the libraries that it needs.
Settings settings_of(const Case& chosen, Device device) {
  Json settings = parse_json(chosen.model == "emotionic" ? R"({
    "batch_size": 128, "lr": 5e-5, "crf_lr": 9e-3, "weight_decay": 1e-4, "grad_clip": 0,
    "dropout": 0.3, "encoder.dim": 1024, "hidden_size": 768,
    "attention": "immha", "attention_layers": 3, "heads": 8, "causal": true,
    "attention_scaled": false, "recurrence": "diagru", "recurrence_layers": 3,
    "mu_self": 3, "gamma_self": 1, "mu_other": 0, "gamma_other": 2,
    "decoder": "skipcrf", "decode": "viterbi", "contagion": "every_turn"})"
                                                         : R"({
    "batch_size": 32, "lr": 2e-5, "warmup": 0.06, "weight_decay": 0.01, "grad_clip": 1,
    "dropout": 0.1, "encoder.name": "made-up", "token_budget": 4096,
    "context": 0, "speaker_names": "never", "max_window": 6, "top_k": 2, "router_noise": 0,
    "field_encoders": "shared", "windows": "topk_soft", "speaker_units": "aware"})");
  settings.update({{"like", "meld"}, {"epochs", 3}, {"steps", device == Device::gpu ? 200 : 8}});
  settings.update(parse_json(chosen.changes));
  return settings;
}

// One of roberta-base's shape, with the tests' tokenizer, which takes more tokens for a text.
void add_encoder(RankJob& job, const ScratchFolder& folder) {
  const std::filesystem::path tiny = "tests/vectors/tiny-roberta";
  const EncoderShape base;
  Json config = parse_json(read_file(tiny / file_name::encoder_config));
  config.update({{"hidden_size", base.width},
                 {"intermediate_size", base.inner_width},
                 {"num_hidden_layers", base.layers},
                 {"num_attention_heads", base.heads},
                 {"vocab_size", base.vocabulary},
                 {"max_position_embeddings", base.positions}});
  job.inputs[file_name::encoder_tokenizer] = tiny / file_name::encoder_tokenizer;
  write_file(job.inputs[file_name::encoder_config] = folder / "config", dump_json(config));
  save_safetensors(job.inputs[file_name::encoder_weights] = folder / "weights",
                   made_up_encoder(read_encoder_shape(job)));
}

void run_rank(const Case& chosen, Device kind, int rank, const ScratchFolder& folder) {
  // Ranks share the first card, which NCCL allows only if they seem to be on different machines.
  setenv("NCCL_HOSTID", fmt::format("host{}", rank).c_str(), /*replace=*/1);
  RankJob job{.task = {JobKind::bench, chosen.model, settings_of(chosen, kind), 1},
              .rendezvous = folder / "store",
              .rank = rank,
              .ranks = chosen.ranks,
              .device = kind,
              .threads = std::max<int>(1, std::thread::hardware_concurrency() / chosen.ranks),
              .precision = chosen.precision};
  const at::Device device = claim_device(job);
  if (chosen.model != "emotionic") {
    add_encoder(job, folder);
  }
  const StockOps stock_ops(chosen.stock_ops);
  const Group group(job, device);
  Reporter reporter(rank, [](const TrainerEvent&) {});
  const Json result = std::get<Succeeded>(bench(job, group, reporter)).details;
  group.highest(0);
  if (rank == 0) {
    fmt::print("{:32} {:10.1f} utterances/s, GEMM share {:4.1f}% of {:.0f} GFLOP/s on {}\n",
               chosen.name, result["utterances_per_second"].get<double>(),
               100 * result["gemm_share"].get<double>(), result["gemm_gflops"].get<double>(),
               describe_platform(job).hardware);
    std::fflush(stdout);
  }
  std::_Exit(0);
}

// Each rank in a process of its own, as in a job.
bool run(const Case& chosen, Device device) {
  const ScratchFolder folder;
  for (int rank = 0; rank < chosen.ranks; ++rank) {
    if (fork() == 0) {
      alarm(device == Device::gpu ? 60 : 0);  // A rank whose peer has died would wait for ever.
      try {
        run_rank(chosen, device, rank, folder);
      } catch (const std::exception& error) {
        fmt::print(stderr, "{}: {}\n", chosen.name, error.what());
      }
      std::_Exit(1);
    }
  }
  bool all_succeeded = true;
  for (int status = 0; wait(&status) > 0;) {
    all_succeeded = all_succeeded && status == 0;
  }
  return all_succeeded;
}

}  // namespace
}  // namespace emosweep

// NOLINTNEXTLINE(bugprone-exception-escape): a wrong argument may end it.
int main(int argc, char** argv) {
  using namespace emosweep;
  const auto device = parse_enum<Device>(argc > 1 ? argv[1] : "gpu");
  int status = 0;
  for (const Case& each : cases()) {
    if ((argc < 3 || each.name.contains(argv[2])) && !run(each, device)) {
      fmt::print(stderr, "{} failed\n", each.name);
      status = 1;
    }
  }
  return status;
}
