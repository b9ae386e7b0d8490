#include "cli/training/local_run.h"

#include "cli/output.h"
#include "common/corpus/description.h"
#include "common/files/digest.h"

namespace emosweep::cli {
namespace {

namespace fs = std::filesystem;

// Of the dialogues that a benchmark makes up.
Json made_up_description() {
  return parse_json(R"({"neutral": null, "usual_metric": "macro_f1",
                        "splits": {"train": {"dialogues": 1038, "utterances": 10000}}})");
}

const Config& only_config(const SweepFile& file, const Plan& plan) {
  if (plan.configs.size() > 1) {
    throw InputError(
        "the file has {} configs, and one is trained here; choose it with --variant and "
        "--set, or run them all with `emosweep submit`",
        plan.configs.size());
  }
  if (file.seeds.size() > 1) {
    print_warnings(
        {fmt::format("only seed {} is trained; --set seed=N takes another", file.seeds.front())});
  }
  return plan.configs.front();
}

}  // namespace

std::optional<Corpus> read_dataset(const CorpusOptions& options) {
  if (options.path.empty()) {
    return std::nullopt;
  }
  Corpus corpus = read_corpus(options.path, options.reading);
  print_warnings(corpus.warnings);
  return corpus;
}

LocalRun::LocalRun(const SweepFile& file, const std::optional<Corpus>& corpus,
                   const std::optional<std::string>& encoder_folder, const std::stop_token& stop)
    : machine_(file.device, file.ranks, stop),
      description_(corpus ? describe_dataset(corpus->dataset) : made_up_description()) {
  const Plan plan = plan_sweep(file, {description_, [&](const std::string& name) {
                                        return find_encoder(name, encoder_folder, stop);
                                      }});
  print_warnings(plan.warnings);
  const Config& config = only_config(file, plan);
  if (encoder_folder && encoders_.empty()) {
    throw InputError("--encoder is for a RoBERTa, and encoder.name is {}",
                     config.settings.text("encoder.name"));
  }

  if (hub_) {
    file.check_encoder(config.settings.text("encoder.name"), hub_->revision());
  }

  const Capacity& capacity = machine_.capacity();
  const auto require = [&](const MemoryNeed& memory) {
    if (const int available = capacity.memory_for_a_rank(file.ranks); available < memory.mib) {
      throw InputError("the job {}", memory.explain_excess("this machine", available));
    }
  };
  require(config.memory);
  if (config.encoding) {
    require(config.encoding->memory);
    encoding_ = config.encoding->settings;
  }

  job_.task = {JobKind::train, config.model->name, config.settings, file.seeds.front(),
               plan.objective};
  job_.precision = plan.precision.value_or(capacity.bf16 ? Precision::bf16 : Precision::fp32);
  if (corpus) {
    write_file(job_.inputs[file_name::dataset] = scratch_ / file_name::dataset,
               serialize_dataset(corpus->dataset));
    file.check_dataset(Digest::of_file(job_.inputs[file_name::dataset]).hex());
  }
  if (config.settings.is("encoder.name", imported_encoder)) {
    write_file(job_.inputs[file_name::features] = scratch_ / file_name::features, corpus->vectors);
  }
}

EncoderShape LocalRun::find_encoder(const std::string& name,
                                    const std::optional<std::string>& folder,
                                    const std::stop_token& stop) {
  if (!folder) {
    encoders_[name] = hub_.emplace(name, stop).revision();
    return hub_->shape();
  }
  job_.inputs = read_encoder_folder(*folder, scratch_.path());
  encoders_[name] = "the folder " + fs::canonical(*folder).filename().string();
  return read_encoder_shape(job_.inputs.at(file_name::encoder_config), *folder);
}

void LocalRun::prepare() {
  if (hub_) {
    job_.inputs.merge(hub_->fetch(scratch_.path()));
  }
  if (encoding_) {
    encode(*encoding_);
  }
}

void LocalRun::encode(const Settings& encoding) {
  Files inputs;
  for (const auto& [name, path] : job_.inputs) {
    inputs[name] = Digest::of_file(path);
  }
  const fs::path cache = encoders_.empty()
                             ? scratch_.path()
                             : user_folder("XDG_CACHE_HOME", ".cache") / "emosweep/features";
  const fs::path made =
      cache / Digest::of(dump_json(Json::array({inputs, encoding, job_.precision}))).hex();
  if (!fs::exists(made / file_name::features)) {
    const ScratchFolder output(cache);
    RankJob job = job_;
    job.task = {JobKind::encode, "", encoding};
    job.output = output.path();
    print_warnings(machine_.run(job).warnings);
    fs::create_directory(made, output.path());  // For its owner alone, like the scratch folder.
    // The features come last, since they show that the rest is there.
    for (const char* name : {file_name::encoder_weights, file_name::features}) {
      if (fs::exists(output / name)) {
        move_durably(output / name, made / name);
      }
    }
  }
  for (const fs::path& file : fs::directory_iterator(made)) {
    job_.inputs[file.filename()] = file;
  }
}

Succeeded LocalRun::run(JobKind kind, const fs::path& output, const Settings& more) const {
  RankJob job = job_;
  job.task.kind = kind;
  job.task.settings.values.insert(more.values.begin(), more.values.end());
  job.output = output;
  return machine_.run(job);
}

}  // namespace emosweep::cli
