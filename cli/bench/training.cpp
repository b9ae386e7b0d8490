// bench train, bench encoder, bench extract

#include "cli/bench/commands.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "cli/training/local_run.h"
#include "common/base/words.h"

namespace emosweep::cli {
namespace {

void print_speed(const Json& result) {
  const auto number = [&](const char* key) { return result[key].get<double>(); };
  print_line(fmt::format(
      "{:.1f} utterances/s on {} in {}, with {} of {}\n"
      "GEMM share {:.1f}%: {:.0f} MFLOP an utterance, against {:.0f} GFLOP/s for a large product\n"
      "peak memory {:.0f} MiB a rank",
      number("utterances_per_second"), plain(result["device"]), plain(result["precision"]),
      count_of(result["ranks"], "rank"), count_of(result["threads"], "thread"),
      100 * number("gemm_share"), number("mflop_per_utterance"), number("gemm_gflops"),
      number("peak_rss_mb")));
}

Json time_text_model(const SpeedOptions& options, Settings what) {
  const SweepFile file = read_sweep_file("{model: roberta}", "bench", options.assignments);
  if (!file.variants.front().model->reads_text) {
    throw InputError("this benchmark times a text model; `bench train` times the others");
  }
  const Shutdown shutdown;
  LocalRun local(file, read_dataset(options.data), options.encoder, shutdown.token());
  local.prepare();
  what.values["like"] = options.like;
  return local.run(JobKind::bench, {}, what).details;
}

}  // namespace

void bench_train(const SpeedOptions& options, bool json) {
  const SweepFile file = read_sweep_file(
      dump_json({{"model", "emotionic"},
                 {"preset", options.like},
                 {"settings", {{"encoder.name", "ngrams"}, {"encoder.dim", 1024}, {"epochs", 2}}}}),
      "bench", options.assignments);
  const Shutdown shutdown;
  const LocalRun local(file, read_dataset(options.data), {}, shutdown.token());
  if (!local.job().task.settings.has("encoder.dim")) {
    throw InputError("the benchmark makes up its features; set their width with encoder.dim");
  }
  Settings what{{{"like", options.like}}};
  if (options.steps) {
    what.values["steps"] = *options.steps;
  }
  Json result = local.run(JobKind::bench, {}, what).details;
  result.erase("batches");
  json ? print_json(result) : print_speed(result);
}

void bench_encoder(const SpeedOptions& options, bool json) {
  const Json result = time_text_model(options, {{{"steps", options.steps.value_or(20)}}});
  json ? print_json(result) : print_speed(result);
}

void bench_extract(const SpeedOptions& options, bool json) {
  Json result = time_text_model(options, {{{"dialogues", options.dialogues}}});
  result.erase("batches");
  json ? print_json(result) : print_speed(result);
}

}  // namespace emosweep::cli
