// export

#include "cli/connection.h"
#include "cli/new_folder.h"
#include "cli/output.h"
#include "cli/shutdown.h"
#include "cli/training/commands.h"
#include "common/base/words.h"
#include "common/files/model_folder.h"

namespace emosweep::cli {
namespace {

// No sweep has the id of a job.
Json find_model(const HttpClient& api, const std::string& job_or_sweep) {
  if (!parse_number<std::int64_t>(job_or_sweep)) {
    return api.get(sweep_path(job_or_sweep) + "/model");
  }
  for (const std::string& path : {job_path(job_or_sweep), sweep_path(job_or_sweep)}) {
    try {
      return api.get(path + "/model");
    } catch (const Refused& refusal) {
      if (refusal.status != 404) {
        throw;
      }
    }
  }
  throw InputError("there is no job or sweep {}", job_or_sweep);
}

}  // namespace

void export_model(const std::string& job_or_sweep, const std::string& folder, bool json) {
  const Shutdown shutdown;
  const HttpClient api = connect().stoppable_by(shutdown.token());
  const Json model = find_model(api, job_or_sweep);
  const ModelCard card = model.at("card");
  const NewFolder out(folder);
  for (const auto& [name, place] : card.files()) {
    const Digest digest = model.at("files").at(name);
    api.download("/files/" + digest.hex(), out.place(place));
    if (Digest::of_file(out.place(place)) != digest) {
      throw Error("{} arrived damaged; try again", name);
    }
  }
  write_file(out.place(ModelCard::file), dump_json(card, 2) + "\n");
  out.publish();

  print_warnings(model.at("warnings"));
  const Json& job = card.provenance.at("job");
  json ? print_json({{"folder", folder}, {"job", job}, {"model", card.model}})
       : print_line(fmt::format("Exported the {} model of job {} ({}, seed {})\n"
                                "Label conversations with `emosweep predict {} FILE`",
                                card.model, plain(job), plain(card.provenance.at("variant")),
                                plain(card.provenance.at("seed")), folder));
}

}  // namespace emosweep::cli
