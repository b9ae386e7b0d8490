// How sweeps get their jobs: submit and extend.

#include <ranges>

#include "common/base/words.h"
#include "common/spec/extension.h"
#include "scheduler/api/planner.h"
#include "scheduler/api/rest/handlers.h"
#include "scheduler/store/searches.h"

namespace emosweep {
namespace {

Json dataset_of(const SweepFile& file, const Call& call) {
  const Field& name = file.document.require("dataset");
  Transaction transaction = call.services.database.begin();
  if (transaction.one("sees_project", call.caller.user, file.project) == false) {
    throw HttpError(403, "the project {} is limited to its members", quote(file.project));
  }
  try {
    return find_dataset(call, transaction, name.text());
  } catch (const HttpError& error) {
    name.refuse("{}", error.what());
  }
}

Json preview(const Call& call, const Planner& planner, const Plan& plan,
             const std::vector<NewJobs::Training>& missing) {
  Json jobs = Json::array();
  for (const auto& [index, seed] :
       std::views::take(missing, call.count("limit").value_or(max_jobs))) {
    const Config& config = plan.configs[index];
    jobs.push_back({{"variant", config.variants.front()},
                    {"variants", config.variants},
                    {"model", config.model->name},
                    {"memory_mib", config.memory.mib},
                    {"seed", seed},
                    {"settings", config.settings}});
  }
  return {{"name", planner.file().name}, {"objective", plan.objective}, {"warnings", plan.warnings},
          {"count", missing.size()},     {"upcoming", plan.upcoming},   {"jobs", std::move(jobs)}};
}

Json describe_queued(const Call& call, SweepId id) {
  Json sweep = call.services.database.read().one("sweep", id);
  // A larger worker may still join, so this is no refusal.
  if (const auto largest = call.services.database.read().find("largest_job", id)) {
    const auto job = largest->get<JobId>();
    if (const Wait wait = call.services.control.why_waiting({job}).front(); wait.outgrows_workers) {
      sweep["warnings"].push_back(fmt::format("job {} stays queued: it {}", job, wait.reason));
    }
  }
  return sweep;
}

Response submit_sweep(const Call& call) {
  const auto key = call.request.header("idempotency-key");
  if (key) {
    check_name(*key);
  }
  const SweepFile file =
      read_sweep_file(call.request.body, call.text("file").value_or("sweep"), call.texts("set"));
  const Json dataset = dataset_of(file, call);
  Planner planner(call.services, file, dataset);
  Plan plan = planner.plan();
  std::vector<NewJobs::Training> missing = planner.find_missing(plan.configs);
  if (call.flag("dry_run")) {
    return {preview(call, planner, plan, missing)};
  }
  const NewSweep sweep{.name = file.name,
                       .project = file.project,
                       .dataset = dataset.at("name"),
                       .dataset_digest = dataset.at("digest").get<Digest>(),
                       .objective = plan.objective,
                       .method = file.search.method,
                       .keeps_all_weights = file.keeps_all_weights,
                       .reuses = file.reuses,
                       .upcoming = plan.upcoming,
                       .idempotency_key = key,
                       .scheduling = {.priority = file.priority,
                                      .ranks = file.ranks,
                                      .device = file.device,
                                      .precision = plan.precision,
                                      .owner = call.caller.user,
                                      .max_parallel = file.max_parallel},
                       .edition = planner.edition(plan),
                       .jobs = planner.prepare_jobs(std::move(plan.configs), std::move(missing))};
  return {describe_queued(call, call.services.control.submit(sweep)), 201};
}

StoredSearch load_extensible(const Call& call, SweepId id) {
  const auto refuse = [&](const char* why) { throw HttpError(409, "sweep {} {}", id, why); };
  if (call.services.database.read().one("sweep_brief", id).at("method") == "logged") {
    refuse("holds runs that were logged from outside, and has no file to extend");
  }
  StoredSearch search = load_search(call.services.database, id, Extent::whole);
  if (search.is_cancelled) {
    refuse("was cancelled; submit its file again, which reuses the jobs that succeeded");
  }
  if (search.dataset.is_null()) {
    refuse("is on a dataset that has been removed");
  }
  return search;
}

// The search would only cut them off again. With more seeds, the target must be reached anew.
std::optional<std::string> leave_out_past_target(const StoredSearch& search, const SweepFile& file,
                                                 const Plan& plan,
                                                 std::vector<NewJobs::Training>& missing) {
  const auto done = variants_at_target({plan.objective, file.search.limits}, search.trials);
  const auto is_done = [&](const std::string& variant) { return done.contains(variant); };
  const auto is_past = [&](const NewJobs::Training& job) {
    return std::ranges::all_of(plan.configs[job.config].variants, is_done);
  };
  if (std::erase_if(missing, is_past) == 0) {
    return std::nullopt;
  }
  return fmt::format(
      "no job is added to '{}', which reached the target; raise metric.target to go on",
      fmt::join(done, "', '"));
}

// Empty if the sweep has changed meanwhile.
std::optional<Response> try_to_extend(const Call& call, SweepId id) {
  const StoredSearch search = load_extensible(call, id);
  const SweepFile before =
      read_sweep_file(Field::parse(search.file, fmt::format("sweep {}", id)), search.name);
  std::vector<Config> known = configs_of(search.trials);
  Planner planner(call.services,
                  extend_sweep_file(before, known, call.request.body,
                                    call.text("file").value_or("extension"), call.texts("set")),
                  search.dataset, search.trials, search.encoders);
  Plan plan = planner.plan(std::move(known));
  const Search& wanted = planner.file().search;
  if (wanted.limits.seconds && search.seconds >= *wanted.limits.seconds) {
    planner.file()
        .document.require("time_budget")
        .refuse("is spent, as the sweep has run for {:.0f} s; give a longer one", search.seconds);
  }
  std::vector<NewJobs::Training> missing = planner.find_missing(plan.configs);
  std::optional<std::string> remark =
      planner.file().seeds == before.seeds
          ? leave_out_past_target(search, planner.file(), plan, missing)
          : std::nullopt;
  if (!remark && missing.empty() && plan.upcoming == 0 && wanted.run_cap) {
    remark = "there is no new job; for more configs, raise run_cap";
  }
  const auto answer = [&](Json body, int status) {
    if (remark) {
      body["warnings"].push_back(*remark);
    }
    return Response{std::move(body), status};
  };
  if (call.flag("dry_run")) {
    return answer(preview(call, planner, plan, missing), 200);
  }
  const std::size_t added = missing.size();
  if (!call.services.control.amend(
          {.sweep = id,
           .version = search.version,
           .edition = planner.edition(plan),
           .upcoming = plan.upcoming,
           .jobs = planner.prepare_jobs(std::move(plan.configs), std::move(missing))})) {
    return std::nullopt;
  }
  Json sweep = describe_queued(call, id);
  sweep["added"] = added;
  return answer(std::move(sweep), 201);
}

Response extend_sweep(const Call& call) {
  const SweepId id = [&] {
    Transaction transaction = call.services.database.begin();
    return find_sweep_to_change(call, transaction);
  }();
  for (int tries = 0; tries < 20; ++tries) {
    if (auto response = try_to_extend(call, id)) {
      return std::move(*response);
    }
  }
  throw HttpError(503, "sweep {} keeps changing; pause it, or try again", id);
}

}  // namespace

Handlers submission_handlers() {
  return {{"submit_sweep", submit_sweep}, {"extend_sweep", extend_sweep}};
}

}  // namespace emosweep
