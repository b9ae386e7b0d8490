// train, bench train

#include <algorithm>

#include "cli/commands.h"
#include "cli/job_views.h"
#include "cli/local_run.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "common/corpus/corpus.h"
#include "common/metrics/scores.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

Dataset read_dataset(const CorpusOptions& options) {
  Corpus corpus = read_corpus(options.path, options.encoding);
  print_warnings(corpus.warnings);
  return std::move(corpus.dataset);
}

void keep_variant(SweepFile& file, const std::string& name) {
  std::vector<std::string> names;
  std::ranges::transform(file.variants, std::back_inserter(names), &Variant::name);
  std::erase_if(file.variants, [&](const Variant& variant) { return variant.name != name; });
  if (file.variants.empty()) {
    throw InputError("--variant cannot be {}; {}", quote(name), suggest(name, names));
  }
}

Task only_task(JobKind kind, const Plan& plan) {
  if (plan.configs.size() > 1) {
    throw InputError(
        "the file has {} configs, and one is trained here; choose it with --variant and "
        "--set, or run them all with `emosweep submit`",
        plan.configs.size());
  }
  if (plan.seeds.size() > 1) {
    print_warnings(
        {fmt::format("only seed {} is trained; --set seed=N takes another", plan.seeds.front())});
  }
  const Config& config = plan.configs.front();
  return {kind, config.model, config.settings, plan.seeds.front(), plan.objective};
}

void claim_output(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || !fs::is_empty(folder)) {
    throw InputError(
        "--out {}: {}", folder.string(),
        error ? error.message() : "the folder is not empty, and nothing is overwritten");
  }
}

void write_results(const fs::path& folder, const Dataset& dataset, const Json& result) {
  const Json predicted = parse_json(read_file(folder / file_name::predictions));
  for (const Split split : {Split::validation, Split::test}) {
    const std::vector<int> labels = predicted.at(name_of(split));
    write_file(folder / fmt::format("{}.csv", name_of(split)),
               predictions_csv(list_predictions(dataset, split, labels)));
  }
  fs::remove(folder / file_name::predictions);
  write_file(folder / "result.json", dump_json(result, 2) + "\n");
}

}  // namespace

void train(const TrainOptions& options, bool json) {
  SweepFile file = read_sweep_file(read_file(options.file, max_sweep_file_bytes), options.file,
                                   options.assignments);
  if (options.variant) {
    keep_variant(file, *options.variant);
  }
  const Dataset dataset = read_dataset(options.data);
  const Shutdown shutdown;
  LocalRun local(file, dataset, shutdown.token());
  const Task task = only_task(JobKind::train, local.plan());
  const ScratchFolder discarded;
  const fs::path output = options.out.value_or(discarded.path());
  claim_output(output);
  local.encode(local.plan().configs.front());
  const auto [metrics, details, warnings] = local.run(task, output);

  Json result = details;
  result.update({{"metrics", metrics},
                 {"warnings", warnings},
                 {"model", task.model},
                 {"settings", task.settings},
                 {"seed", task.seed}});
  write_results(output, dataset, result);
  print_warnings(warnings);
  json ? print_json(result)
       : print_line(fmt::format("{}\n\n{}", describe_training(details), metrics_table(metrics)));
}

void bench_train(const std::vector<std::string>& assignments, const CorpusOptions& data,
                 bool json) {
  const SweepFile file = read_sweep_file(
      "{model: emotionic, preset: meld, settings: {encoder.name: ngrams, encoder.dim: 1024, "
      "epochs: 2}}",
      "bench", assignments);
  const auto dataset = data.path.empty() ? std::nullopt : std::optional(read_dataset(data));
  const Shutdown shutdown;
  const LocalRun local(file, dataset, shutdown.token());
  const Task task = only_task(JobKind::bench, local.plan());
  if (!task.settings.has("encoder.dim")) {
    throw InputError("the benchmark makes up its features; set their width with encoder.dim");
  }
  const Json result = local.run(task, {}).details;
  if (json) {
    print_json(result);
    return;
  }
  const auto number = [&](const char* key) { return result[key].get<double>(); };
  print_line(fmt::format(
      "{:.0f} utterances/s on {} in {}, with {} of {}\n"
      "GEMM share {:.1f}%: {:.0f} MFLOP an utterance, against {:.0f} GFLOP/s for a large product\n"
      "peak memory {:.0f} MiB a rank",
      number("utterances_per_second"), plain(result["device"]), plain(result["precision"]),
      count_of(result["ranks"], "rank"), count_of(result["threads"], "thread"),
      100 * number("gemm_share"), number("mflop_per_utterance"), number("gemm_gflops"),
      number("peak_rss_mb")));
}

}  // namespace emosweep::cli
