#include "common/files/hub.h"

#include "common/base/environment.h"
#include "common/base/file.h"
#include "common/base/words.h"
#include "common/job/task.h"
#include "common/job/tensor_index.h"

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

void require_network(const std::string& what) {
  const std::string offline = environment_variable("HF_HUB_OFFLINE").value_or("0");
  if (offline != "0" && offline != "false" && offline != "False") {
    throw Unavailable("{} is not in the Hugging Face cache, and HF_HUB_OFFLINE is set", what);
  }
}

// A transfer can break off with no error if its length was not announced.
void check_whole(const fs::path& download) {
  if (download.extension() == ".json") {
    parse_json(read_file(download));
  } else if (download.extension() == ".safetensors") {
    read_tensor_index(download);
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
  const auto config = find_file(file_name::encoder_config);
  if (!config) {
    throw InputError("{} has no {}", name, file_name::encoder_config);
  }
  shape_ = read_encoder_shape(*config, name);
}

EncoderPaths HubEncoder::fetch(const fs::path& scratch) const {
  return gather_encoder(std::bind_front(&HubEncoder::find_file, this), name_, scratch);
}

std::string HubEncoder::find_revision() const {
  const fs::path latest = cache_ / "refs/main";
  const auto cached = [&](const Error& why) {
    if (!fs::exists(latest)) {
      throw Unavailable("cannot get {}: {}; without a network, use `emosweep encoder add`", name_,
                        why.what());
    }
    return read_file(latest);
  };
  try {
    require_network("it");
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
    constexpr int too_many_requests = 429;
    if (refusal.status == too_many_requests) {
      return cached(refusal);
    }
    throw InputError(
        "Hugging Face has no model {}, or it needs HF_TOKEN ({}); {}", quote(name_), refusal.what(),
        suggest(name_, {"FacebookAI/roberta-base", "FacebookAI/roberta-large", "ngrams"}));
  } catch (const Unavailable& error) {
    return cached(error);
  }
}

std::optional<fs::path> HubEncoder::find_file(const std::string& file) const {
  fs::path path = cache_ / "snapshots" / revision_ / file;
  const fs::path absence = cache_ / ".no_exist" / revision_ / file;
  if (fs::exists(path) || fs::exists(absence)) {
    return fs::exists(path) ? std::optional(path) : std::nullopt;
  }
  require_network(fmt::format("the {} of {}", file, name_));
  const ScratchFolder scratch(cache_);
  try {
    hub_.download(fmt::format("/{}/resolve/{}/{}", name_, revision_, file), scratch / file);
    check_whole(scratch / file);
  } catch (const Refused& refusal) {
    if (refusal.status != 404) {
      throw InputError("cannot get the {} of {}: {}", file, name_, refusal.what());
    }
    fs::create_directories(absence.parent_path());
    write_file(absence, "");
    return std::nullopt;
  } catch (const InputError&) {
    throw Unavailable("the download of the {} of {} was cut off or damaged; try again", file,
                      name_);
  }
  fs::create_directories(path.parent_path());
  move_durably(scratch / file, path);
  return path;
}

}  // namespace emosweep
