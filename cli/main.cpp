#include <cstdio>
#include <cstring>
#include <exception>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/output.h"
#include "common/base/words.h"
#include "common/job/placement.h"

namespace emosweep::cli {
namespace {

// Every command's flags, and the function that they go to.
class Program {
 public:
  Program() {
    app_.set_version_flag("--version", EMOSWEEP_VERSION);
    app_.require_subcommand(1);
    add_services();
    add_accounts();
    add_datasets();
    add_encoders();
    add_sweeps();
    add_reports();
    add_jobs();
    add_local_training();
    add_trained_models();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) {
        return app_.exit(error);
      }
      refuse_unknown_word(app_);
      throw InputError("{}; see --help", error.what());
    }
    return 0;
  }

 private:
  CLI::App& command(CLI::App& parent, const char* name, const char* help,
                    std::function<void()> action) {
    CLI::App& added = *parent.add_subcommand(name, help);
    added.add_flag("--json", json_, "Print the result as JSON");
    added.callback(std::move(action));
    return added;
  }

  void add_services() {
    auto& all = command(app_, "up", "Run PostgreSQL, the scheduler and a worker on this machine",
                        [this] { up(service_, lend_, json_); });
    all.add_option("--dir", service_.folder, "Where all is kept [~/.local/share/emosweep]");
    add_service_options(all);
    add_lend_options(all, 0);

    auto& alone = command(app_, "scheduler", "Run the scheduler alone, on your own PostgreSQL",
                          [this] { scheduler(service_, json_); });
    alone.add_option("--database", service_.database, "A PostgreSQL URL")->required();
    alone.add_option("--dir", service_.folder, "Where files and admin.token are kept")->required();
    add_service_options(alone);

    auto& lender = *app_.add_subcommand("worker", "Lend this machine to a scheduler");
    lender.callback([this] { worker(url_, token_file_, folder_, lend_); });
    lender.add_option("--join", url_, "The scheduler's address")->required();
    lender.add_option("--token-file", token_file_, "A file that holds a token")->required();
    lender.add_option("--dir", folder_, "For its key and its cache [~/.cache/emosweep/HOST]");
    add_lend_options(lender, 1);
    lender.add_option("--cache", lend_.cache_gib, "GiB of files to keep")
        ->check(CLI::Range(0.0, 1e6));

    command(app_, "workers", "List the workers", [this] { workers(json_); });
    auto& empty = command(app_, "drain", "Give a worker no more jobs, and move its running ones",
                          [this] { drain(name_, undo_, json_); });
    empty.add_option("WORKER", name_, "Its id or name")->required();
    empty.add_flag("--undo", undo_, "Give it jobs again");
  }

  // One that takes one name.
  CLI::App& command_on(CLI::App& parent, const char* name, const char* help, const char* argument,
                       void (*action)(const std::string&, bool)) {
    CLI::App& added = command(parent, name, help, [this, action] { action(name_, json_); });
    added.add_option(argument, name_)->required();
    return added;
  }

  CLI::App& add_group(const char* name, const char* help) {
    return *app_.add_subcommand(name, help)->require_subcommand(1);
  }

  void add_accounts() {
    command_on(app_, "login", "Log in, by a sign-in link or by a URL and a token", "URL", login);

    auto& users = add_group("user", "Add, list and remove users");
    auto& add = command(users, "add", "Add a user or change one's role, and print a sign-in link",
                        [this] { user_add(name_, role_, json_); });
    add.add_option("NAME", name_)->required();
    add.add_option("--role", role_)
        ->required()
        ->check(CLI::IsMember({"viewer", "member", "admin"}));
    command(users, "ls", "List the users", [this] { user_ls(json_); });
    command_on(users, "rm", "Remove a user and revoke its tokens", "NAME", user_rm);

    auto& tokens = add_group("token", "Create, list and revoke tokens");
    auto& create = command(tokens, "create", "Print a new token",
                           [this] { token_create(name_, for_worker_, json_); });
    create.add_option("NAME", name_, "What it is for")->required();
    create.add_flag("--worker", for_worker_, "It can join workers, and do nothing else");
    command(tokens, "ls", "List your tokens, or as an admin all", [this] { token_ls(json_); });
    command_on(tokens, "revoke", "Revoke a token", "ID", token_revoke);

    auto& projects = add_group("project", "Limit projects to their members");
    auto& limit = command(projects, "limit", "Limit a project's sweeps and datasets to these users",
                          [this] { project_limit(name_, names_, json_); });
    limit.add_option("NAME", name_)->required();
    limit.add_option("USER", names_, "All of its members; admins need not be named");
    command_on(projects, "open", "Open a project to all users", "NAME", project_open);
    command(projects, "ls", "List the limited projects", [this] { project_ls(json_); });
  }

  void add_service_options(CLI::App& to) {
    to.option_defaults()->always_capture_default();
    to.add_option("--listen", service_.host, "The address to listen on");
    to.add_option("--port", service_.port, "Of the API; 0 takes a free one")
        ->check(CLI::Range(65535));
    to.add_option("--worker-port", service_.worker_port, "Of the workers' link; 0 takes a free one")
        ->check(CLI::Range(65535));
    to.add_option("--lease", service_.lease_seconds,
                  "Seconds before a silent worker loses its jobs")
        ->check(CLI::Range(1.0, 86400.0));
    auto* cert = to.add_option("--tls-cert", service_.tls_cert, "A PEM file, to serve HTTPS");
    cert->needs(to.add_option("--tls-key", service_.tls_key, "Its key")->needs(cert));
    to.add_option("--url", service_.url, "The address in sign-in links [by this machine's name]");
  }

  void add_lend_options(CLI::App& to, int fewest_slots) {
    to.add_option("--slots", lend_.slots, "Ranks at a time [one for each GPU, or for four cores]")
        ->check(CLI::Range(fewest_slots, max_slots));
    to.add_option("--device", lend_.device, "What to lend")
        ->check(CLI::IsMember({"auto", "gpu", "cpu"}));
    to.add_option("--memory", lend_.memory_gib, "GiB to lend, of the machine or of each GPU [all]")
        ->check(CLI::Range(0.1, 1e6));
    to.add_option("--advertise", lend_.advertise,
                  "This machine's IP address, to share jobs with others");
    to.option_defaults()->always_capture_default();
    to.add_option("--checkpoint", lend_.checkpoint_seconds, "Seconds between a job's checkpoints")
        ->check(CLI::Range(0.1, 1e9));
    to.add_option("--hang", lend_.hang_seconds, "Seconds before a silent trainer counts as hung")
        ->check(CLI::Range(1.0, 1e9));
  }

  void add_datasets() {
    auto& group = add_group("dataset", "Inspect, add, fetch, list and remove datasets");
    auto& inspect = command(group, "inspect", "Read and describe a dataset; needs no server",
                            [this] { dataset_inspect(corpus_, json_); });
    add_corpus(inspect, "PATH", corpus_)->required();
    auto& add = command(group, "add", "Upload a dataset under a name",
                        [this] { dataset_add(name_, corpus_, project_, json_); });
    add.add_option("--project", project_, "A limited project, whose members alone may see it");
    add.add_option("NAME", name_, "What sweep files will call it")->required();
    add_corpus(add, "PATH", corpus_)->required();
    auto& fetch = command(group, "fetch", "Download a public corpus and add it under its name",
                          [this] { dataset_fetch(fetch_, json_); });
    fetch.add_option("CORPUS", fetch_.corpus, "meld, emorynlp or dailydialog")->required();
    fetch.add_option("--from", fetch_.from, "The URL of a folder with the same files");
    fetch.add_option("--out", fetch_.out, "Only save its files, in this new folder");
    command(group, "ls", "List the datasets", [this] { dataset_ls(json_); });
    auto& remove = command(group, "rm", "Remove a dataset and the features made from it",
                           [this] { dataset_rm(name_, confirmed_, json_); });
    remove.add_option("NAME", name_, "The dataset")->required();
    remove.add_flag("-y,--yes", confirmed_, "Do not ask, though sweeps have run on it");
  }

  void add_encoders() {
    auto& group = add_group("encoder", "Add and list RoBERTa encoders");
    auto& add = command(group, "add", "Upload a RoBERTa under a name",
                        [this] { encoder_add(name_, path_, json_); });
    add.add_option("NAME", name_, "What encoder.name will call it")->required();
    add.add_option("FOLDER", path_, "As transformers saves a model and its tokenizer")->required();
    command(group, "ls", "List the encoders", [this] { encoder_ls(json_); });
  }

  static CLI::Option* add_corpus(CLI::App& to, const char* name, CorpusOptions& corpus) {
    ReadOptions& reading = corpus.reading;
    to.add_option("--encoding", reading.encoding, "Of the data, if it is not UTF-8");
    to.add_option("--column", reading.columns, "Take a column of another name, as in text=body")
        ->type_name("OURS=YOURS")
        ->allow_extra_args(false);
    to.add_option("--order-by", reading.order_by, "The column to sort a dialogue's turns by");
    to.add_option("--neutral", reading.neutral, "The label of the neutral class [neutral]");
    to.add_option("--within", reading.within, "The folder or file to take, if there are several");
    return to.add_option(name, corpus.path, "A file, a folder or an archive");
  }

  static void add_assignments(CLI::App& to, std::vector<std::string>& assignments) {
    to.add_option("--set", assignments, "Change a setting, or a key such as seeds")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
  }

  void add_sweeps() {
    auto& queue = command(app_, "submit", "Check a sweep file and queue its jobs",
                          [this] { submit(submit_, json_); });
    queue.add_option("FILE", submit_.file, "YAML or JSON")->required();
    const char* help = "A sweep's id, or a name for the latest of that name";
    auto& more = command(app_, "extend", "Add seeds, values or variants, and run only what is new",
                         [this] { extend(name_, submit_, json_); });
    more.add_option("SWEEP", name_, help)->required();
    more.add_option("FILE", submit_.file, "What to add, or the sweep's whole file with that in it");
    more.add_option("--seeds", submit_.seeds, "How many it is to have, or a list such as [7,8]");
    for (CLI::App* either : {&queue, &more}) {
      add_assignments(*either, submit_.assignments);
      either->add_flag("--dry-run", submit_.dry_run, "List the jobs and queue nothing");
      either->add_flag("--wait", submit_.wait, "Watch the sweep, then print its report");
    }

    command(app_, "sweeps", "List the sweeps", [this] { sweeps(json_); });
    command(app_, "jobs", "List a sweep's jobs", [this] { jobs(name_, json_); })
        .add_option("SWEEP", name_, help)
        ->required();
    command(app_, "watch", "Follow a sweep until it ends", [this] { watch(name_, json_); })
        .add_option("SWEEP", name_, help)
        ->required();
    for (const auto& [verb, what] : {std::pair{"cancel", "Cancel a sweep's unfinished jobs"},
                                     {"pause", "Stop a sweep's jobs, with checkpoints"},
                                     {"resume", "Go on with a paused sweep"},
                                     {"retry", "Queue a sweep's failed jobs again"}}) {
      command(app_, verb, what, [this, verb] { change_sweep(verb, name_, json_); })
          .add_option("SWEEP", name_, help)
          ->required();
    }
  }

  void add_reports() {
    auto& table = command(app_, "report", "Compare the variants of one sweep or several",
                          [this] { report(names_, json_ ? "json" : format_, report_); });
    table.add_option("SWEEP", names_, "Ids, or names for the latest of each")->required();
    table.add_option("--format", format_, "Of the report")
        ->check(CLI::IsMember({"text", "md", "latex", "csv", "json"}));
    table
        .add_option("--show", report_.sections,
                    "Add classes, confusion, subsets, importance, compute or all")
        ->delimiter(',')
        ->allow_extra_args(false);
    table.add_option("--baseline", report_.baseline, "The variant to compare with [the first]");
    table.add_option("--metric", report_.metric, "The score to show [the one that was optimised]");
    table.add_option("--paper", report_.paper, "Write the papers' tables and figures to a folder")
        ->type_name("DIR");

    auto& rerun = command(app_, "reproduce", "Queue a paper's main result and all its ablations",
                          [this] { reproduce(reproduce_, json_); });
    rerun.add_option("PAPER", reproduce_.paper, "emotionic or topk")->required();
    rerun.add_option("--dataset", reproduce_.datasets, "Each gets a sweep")->required();
    rerun.add_option("--seeds", reproduce_.seeds, "How many [5]");
    add_assignments(rerun, reproduce_.assignments);
    rerun.add_flag("--dry-run", reproduce_.dry_run, "Say what would run, and queue nothing");
  }

  void add_jobs() {
    const char* help = "A job's id";
    auto& one = command(app_, "show", "Describe a job and its result",
                        [this] { (as_spec_ ? show_spec : show)(name_, json_); });
    one.add_option("JOB", name_, help)->required();
    one.add_flag("--spec", as_spec_, "Print a sweep file that runs it again");
    auto& log = command(app_, "logs", "Print a job's log", [this] { logs(name_, follow_, json_); });
    log.add_option("JOB", name_, help)->required();
    log.add_flag("-f,--follow", follow_, "Go on until the job ends");
    auto& labels = command(app_, "predictions", "Print a job's predictions as CSV",
                           [this] { predictions(name_, split_, json_); });
    labels.add_option("JOB", name_, help)->required();
    labels.add_option("--split", split_, "validation or test")->capture_default_str();
  }

  void add_local_training() {
    auto& one = command(app_, "train", "Train one config here, with no server",
                        [this] { train(train_, json_); });
    one.add_option("FILE", train_.file, "A sweep file")->required();
    add_training_options(one)->required();
    one.add_option("--variant", train_.variant, "Which of the file's variants to train");
    one.add_option("--out", train_.out, "A new folder for the model, predictions and result");

    auto& group = add_group("bench", "Measure speed");
    auto& steps = command(group, "train", "Time training steps at the paper's size",
                          [this] { bench_train(train_, json_); });
    add_corpus(steps, "--data", train_.data);
    add_assignments(steps, train_.assignments);
    auto& tuning = command(group, "encoder", "Time steps of fine-tuning RoBERTa",
                           [this] { bench_encoder(train_, json_); });
    add_training_options(tuning);
    tuning.add_option("--steps", train_.steps, "How many to time")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));

    command(group, "search", "Try the bayes search on six standard functions",
            [this] { bench_search(json_); });
    auto& replay = command(group, "prune", "Replay hyperband over a finished sweep's curves",
                           [this] { bench_prune(name_, prune_, json_); });
    replay.option_defaults()->always_capture_default();
    replay.add_option("SWEEP", name_, "Its first variant is replayed")->required();
    replay.add_option("--min-iter", prune_.min_iter, "The first epoch to prune at");
    replay.add_option("--eta", prune_.eta, "One in this many goes on");
    replay.add_option("--slots", prune_.slots, "Jobs at a time")->check(CLI::Range(1, max_slots));
  }

  // Returns --data.
  CLI::Option* add_training_options(CLI::App& to) {
    add_assignments(to, train_.assignments);
    to.add_option("--encoder", train_.encoder, "A folder with a RoBERTa, in place of a download");
    return add_corpus(to, "--data", train_.data);
  }

  void add_trained_models() {
    auto& save = command(app_, "export", "Save a trained model as a folder",
                         [this] { export_model(name_, path_, json_); });
    save.add_option("JOB_OR_SWEEP", name_, "A job's id, or a sweep for its best on validation")
        ->required();
    save.add_option("DIR", path_, "A new folder")->required();
    auto& label = command(app_, "predict", "Label conversations with a model; needs no server",
                          [this] { predict(path_, corpus_, json_); });
    label.add_option("MODEL_DIR", path_, "From `export` or `train --out`")->required();
    add_corpus(label, "PATH", corpus_)
        ->description("A table with dialogue, speaker and text [standard input]");
    label.remove_option(label.get_option("--neutral"));
  }

  // CLI11 would only say that a subcommand is required, or that a word was not expected.
  static void refuse_unknown_word(const CLI::App& app) {
    for (const CLI::App* chosen : app.get_subcommands()) {
      refuse_unknown_word(*chosen);
    }
    if (app.remaining().empty()) {
      return;
    }
    const std::string word = app.remaining().front();
    std::vector<std::string> valid;
    if (word.starts_with('-')) {
      for (const CLI::Option* option : app.get_options(&CLI::Option::nonpositional)) {
        valid.push_back(option->get_name());
      }
    } else {
      for (const CLI::App* choice : app.get_subcommands({})) {
        valid.push_back(choice->get_name());
      }
    }
    if (!valid.empty()) {
      throw InputError("`{}` does not take {}; {}", app.get_name(), quote(word),
                       suggest(word, valid));
    }
  }

  CLI::App app_{"Sweeps and ablations for emotion recognition in conversation.", "emosweep"};
  bool json_ = false;
  SchedulerOptions service_;
  LendOptions lend_;
  CorpusOptions corpus_;
  FetchOptions fetch_;
  SubmitOptions submit_;
  ReportOptions report_;
  ReproduceOptions reproduce_;
  TrainOptions train_;
  PruneOptions prune_;
  std::string url_;
  std::string token_file_;
  std::optional<std::string> folder_;
  std::string name_;
  std::string path_;
  std::vector<std::string> names_;
  std::string format_ = "text";
  std::string split_ = "test";
  bool as_spec_ = false;
  bool follow_ = false;
  bool confirmed_ = false;
  bool undo_ = false;
  bool for_worker_ = false;
  std::string role_;
  std::optional<std::string> project_;
};

}  // namespace
}  // namespace emosweep::cli

int main(int argc, char** argv) {
  using namespace emosweep;
  try {
    const int status = cli::Program().run(argc, argv);
    if (std::fflush(stdout) != 0) {
      throw Error("cannot write the output: {}", std::strerror(errno));
    }
    return status;
  } catch (const std::exception& error) {
    cli::print_error(error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}
