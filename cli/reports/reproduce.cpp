// reproduce

#include <algorithm>
#include <set>

#include "cli/connection.h"
#include "cli/output.h"
#include "cli/reports/commands.h"
#include "common/base/embedded_file.h"
#include "common/base/table.h"
#include "common/base/words.h"
#include "common/formats/text.h"
#include "common/job/encoder.h"
#include "common/spec/sweep_file.h"

namespace emosweep {

std::vector<EmbeddedFile> paper_sweep_files();

namespace cli {
namespace {

EmbeddedFile find_sweep_file(const std::string& paper) {
  std::vector<std::string> papers;
  for (const EmbeddedFile& file : paper_sweep_files()) {
    if (papers.emplace_back(std::filesystem::path(file.name).stem()) == paper) {
      return file;
    }
  }
  throw InputError("there is no sweep file for the paper {}; {}", quote(paper),
                   suggest(paper, papers));
}

// As a string, whatever it looks like.
std::string assignment(std::string_view key, const std::string& text) {
  return fmt::format("{}={}", key, dump_json(text));
}

// "EmoryNLP (CSV)" has the preset emorynlp.
std::string preset_for(const std::string& corpus) {
  return fold_case(corpus.substr(0, corpus.find(' ')));
}

// A paper's sweep on one dataset. What the user sets comes last, and so overrides the rest.
struct Submission {
  Submission(const ReproduceOptions& options, const EmbeddedFile& file, const Json& described)
      : dataset(described.at("name")), text(file.text), query{{"file", std::string(file.name)}} {
    const ModelSpec& model = *read_sweep_file(text, options.paper).variants.front().model;
    set(assignment("dataset", dataset));
    constexpr std::size_t longest_name = 100;
    const std::string name = options.paper + "-" + dataset;
    set(assignment("name", name.size() <= longest_name ? name : dataset));
    const Json& corpus = described.at("benchmark");
    if (corpus.is_null()) {
      warnings.emplace_back(
          "it is none of the paper's corpora, so the paper has neither settings nor scores for it");
    } else if (const std::string preset = preset_for(plain(corpus));
               model.presets.contains(preset)) {
      set(assignment("preset", preset));
    }
    if (!model.reads_text && !described.at("vectors").is_null()) {
      set(assignment("encoder.name", std::string(imported_encoder)));
    }
    if (options.seeds) {
      set(fmt::format("seeds={}", *options.seeds));
    }
    for (const std::string& given : options.assignments) {
      set(given);
    }
  }

  void set(const std::string& given) { query.emplace_back("set", given); }

  Json send(const HttpClient& api, bool dry_run) const {
    Query whole = query;
    whole.emplace_back("dry_run", dry_run ? "true" : "false");
    try {
      Json answer = api.post("/sweeps", text, whole);
      answer["dataset"] = dataset;
      answer["warnings"].insert(answer["warnings"].end(), warnings.begin(), warnings.end());
      return answer;
    } catch (const InputError& refusal) {
      throw InputError("on the dataset {}: {}", quote(dataset), refusal.what());
    }
  }

  std::string dataset;
  std::string text;
  Query query;
  Json warnings = Json::array();
};

void warn_of(const Json& sweep) {
  for (const Json& warning : sweep.at("warnings")) {
    print_warnings({fmt::format("on {}: {}", plain(sweep.at("dataset")), plain(warning))});
  }
}

void print_previews(Json previews, bool json) {
  Json jobs = Json::array();
  Table table({"sweep", "dataset", "encoder", "variants", "seeds", "train jobs", "memory a rank"});
  for (Json& preview : previews) {
    warn_of(preview);
    std::set<Json> variants;
    std::set<Json> seeds;
    int memory_mib = 0;
    for (Json& job : preview.at("jobs")) {
      variants.insert(job.at("variants").begin(), job.at("variants").end());
      seeds.insert(job.at("seed"));
      memory_mib = std::max<int>(memory_mib, job.at("memory_mib"));
      job["dataset"] = preview.at("dataset");
      jobs.push_back(job);
    }
    table.add({preview.at("name"), preview.at("dataset"),
               plain(preview.at("jobs").at(0).at("settings").at("encoder.name")),
               fmt::to_string(variants.size()), fmt::to_string(seeds.size()),
               plain(preview.at("count")), fmt::format("{:.1f} GiB", memory_mib / 1024.0)});
    preview.erase("jobs");
  }
  json ? print_json({{"sweeps", previews}, {"jobs", jobs}})
       : print_line(table.text() + "\n\nNothing was queued; --json lists every job's settings");
}

void queue(const HttpClient& api, const std::vector<Submission>& submissions, bool json) {
  Json queued{{"sweeps", Json::array()}};
  std::vector<std::string> ids;
  for (const Submission& submission : submissions) {
    const Json& sweep = queued["sweeps"].emplace_back(submission.send(api, false));
    warn_of(sweep);
    ids.push_back(plain(sweep.at("id")));
    // At once, so that it is known even if the next one fails.
    (json ? print_remark : print_line)(
        fmt::format("Queued sweep {} ({}): {}", ids.back(), plain(sweep.at("name")),
                    count_of(sweep.at("counts").at("train").at("jobs"), "train job")));
  }
  if (ids.size() == 1) {
    queued["id"] = queued["sweeps"][0]["id"];
  }
  json ? print_json(queued)
       : print_line(fmt::format("Follow with `emosweep watch {}`, then write the paper's tables "
                                "with `emosweep report {} --paper DIR`",
                                ids.front(), fmt::join(ids, " ")));
}

}  // namespace

void reproduce(const ReproduceOptions& options, bool json) {
  const EmbeddedFile file = find_sweep_file(options.paper);
  for (const std::string& given : options.assignments) {
    if (given.starts_with("dataset=")) {
      throw InputError("--set cannot change the dataset; name it with --dataset");
    }
  }
  const HttpClient api = connect();
  std::vector<Submission> submissions;
  Json previews = Json::array();
  for (const std::string& dataset : options.datasets) {
    if (!std::ranges::contains(submissions, dataset, &Submission::dataset)) {
      submissions.emplace_back(options, file, api.get("/datasets/" + escape_segment(dataset)));
      previews.push_back(submissions.back().send(api, true));
    }
  }
  options.dry_run ? print_previews(previews, json) : queue(api, submissions, json);
}

}  // namespace cli
}  // namespace emosweep
