#include "common/files/encoder.h"

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/words.h"
#include "common/job/task.h"

namespace emosweep {
namespace {

namespace fs = std::filesystem;

fs::path cache_of(std::string name) {
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    name.replace(slash, 1, "--");
  }
  const fs::path folder = "models--" + name;
  if (const auto cache = environment_variable("HF_HUB_CACHE")) {
    return *cache / folder;
  }
  if (const auto home = environment_variable("HF_HOME")) {
    return fs::path(*home) / "hub" / folder;
  }
  return user_folder("XDG_CACHE_HOME", ".cache") / "huggingface/hub" / folder;
}

void require_network(const std::string& name) {
  const std::string offline = environment_variable("HF_HUB_OFFLINE").value_or("0");
  if (offline != "0" && offline != "false" && offline != "False") {
    throw Unavailable("{} is not in the Hugging Face cache, and HF_HUB_OFFLINE is set", name);
  }
}

}  // namespace

HubEncoder::HubEncoder(const std::string& name, const std::stop_token& stop)
    : name_(name),
      hub_(environment_variable("HF_ENDPOINT").value_or("https://huggingface.co"),
           environment_variable("HF_TOKEN").value_or(""), stop),
      cache_(fs::absolute(cache_of(name))) {
  invariant(is_encoder_name(name), "the encoder's name was checked");
  revision_ = find_revision();
  const Json config = parse_json(read_file(file(file_name::encoder_config)));
  const auto require = [&](const char* key, const std::string& needed, const std::string& usual) {
    if (const std::string found = config.value(key, usual); found != needed) {
      throw InputError("the {} of {} is {}; an encoder needs '{}'", key, name, quote(found),
                       needed);
    }
  };
  require("model_type", "roberta", "");
  require("hidden_act", "gelu", "gelu");
  require("position_embedding_type", "absolute", "absolute");
  width_ = config.at("hidden_size");
}

std::string HubEncoder::find_revision() const {
  const fs::path latest = cache_ / "refs/main";
  try {
    require_network(name_);
    std::string revision = hub_.get(fmt::format("/api/models/{}/revision/main", name_)).at("sha");
    if (revision.empty() || revision.find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw Unavailable("{} gave {} as a revision of {}", hub_.url(), quote(revision), name_);
    }
    if (!fs::exists(latest) || read_file(latest) != revision) {
      const ScratchFolder scratch(latest.parent_path());
      write_file(scratch / "main", revision);
      move_durably(scratch / "main", latest);
    }
    return revision;
  } catch (const Refused& refusal) {
    throw InputError(
        "Hugging Face has no model {}, or it needs HF_TOKEN ({}); {}", quote(name_), refusal.what(),
        suggest(name_, {"FacebookAI/roberta-base", "FacebookAI/roberta-large", "ngrams"}));
  } catch (const Unavailable&) {
    if (!fs::exists(latest)) {
      throw;
    }
    return read_file(latest);
  }
}

fs::path HubEncoder::file(const std::string& file_name) const {
  const fs::path path = cache_ / "snapshots" / revision_ / file_name;
  if (fs::exists(path)) {
    return path;
  }
  require_network(name_);
  const ScratchFolder scratch(cache_);
  try {
    hub_.download(fmt::format("/{}/resolve/{}/{}", name_, revision_, file_name), scratch / "part");
  } catch (const Refused& refusal) {
    throw InputError("cannot get {} of {}: {}", file_name, name_, refusal.what());
  }
  fs::create_directories(path.parent_path());
  move_durably(scratch / "part", path);
  return path;
}

}  // namespace emosweep
