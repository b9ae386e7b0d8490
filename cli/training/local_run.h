#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "cli/datasets/commands.h"
#include "cli/training/this_machine.h"
#include "common/base/file.h"
#include "common/corpus/corpus.h"
#include "common/files/hub.h"
#include "common/spec/plan.h"

namespace emosweep::cli {

// Prints its warnings. Empty if the path is.
std::optional<Corpus> read_dataset(const CorpusOptions& options);

// A sweep file's one config, to be run on this machine with no server.
class LocalRun {
 public:
  // `encoder_folder` stands for whichever RoBERTa the file names. Throws InputError, also if the
  // file has several configs, or asks for more than the machine has.
  LocalRun(const SweepFile& file, const std::optional<Corpus>& corpus,
           const std::optional<std::string>& encoder_folder, const std::stop_token& stop);

  const RankJob& job() const { return job_; }
  const Json& description() const { return description_; }
  // The revision or the folder of its RoBERTa, by name.
  const Json& encoders() const { return encoders_; }

  // Adds to the job's inputs the encoder and, if the model reads them, the features. What a RoBERTa
  // makes is cached under XDG_CACHE_HOME.
  void prepare();

  // With `more` settings for the trainer. Throws Error unless the job succeeds.
  Succeeded run(JobKind kind, const std::filesystem::path& output, const Settings& more = {}) const;

 private:
  EncoderShape find_encoder(const std::string& name, const std::optional<std::string>& folder,
                            const std::stop_token& stop);
  void encode(const Settings& encoding);

  ScratchFolder scratch_;
  ThisMachine machine_;
  Json description_;  // Of the dataset.
  std::optional<HubEncoder> hub_;
  Json encoders_ = Json::object();
  std::optional<Settings> encoding_;
  RankJob job_;
};

}  // namespace emosweep::cli
