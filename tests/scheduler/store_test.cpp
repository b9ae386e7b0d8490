#include <gmock/gmock.h>

#include "cli/server/postgres.h"
#include "common/base/random.h"
#include "common/process/child.h"
#include "scheduler/store/depot.h"
#include "scheduler/store/ledger.h"
#include "scheduler/store/points.h"
#include "scheduler/store/searches.h"
#include "scheduler/store/worker_reports.h"
#include "sql/files.h"
#include "tests/support/refusal.h"

namespace emosweep {
namespace {

// A real PostgreSQL with one sweep, whose encode job is 2 and whose train jobs are 3 and 4, and
// with job 2 running on worker 1.
class Store : public testing::Test {
 protected:
  Store() {
    ledger.load();
    Transaction transaction = database.begin();
    transaction.one("dataset_insert", "talk", Digest(), Json::object(), 1, nullptr);
    transaction.commit();
    add_sweep(a_sweep("first"));
    ledger.add_worker({.name = "w", .public_key = "key", .incarnation = 2}, {1},
                      [](const KnownWorker&) { return std::vector{start(1)}; });
  }

  static NewSweep a_sweep(const std::string& name) {
    return {.name = name,
            .dataset = "talk",
            .idempotency_key = "once",
            .scheduling = {.device = Device::cpu, .precision = Precision::fp32, .owner = {1}},
            .edition = {.definition = {{"name", name}}},
            .jobs = {{{.digest = Digest::of("features"), .memory = {512, "lower it"}}},
                     {{.digest = Digest::of("config"), .encoding = Digest::of("features")}},
                     {{0, 1}, {0, 2}}}};
  }

  static Change start(int attempt) { return StartAttempt{{{{1}, {{{2}, attempt}, {0}}}}}; }

  std::variant<SweepQueued, SweepId> add_sweep(const NewSweep& sweep) {
    Transaction draft = database.begin();
    auto added = draft_sweep(draft, sweep);
    ledger.commit(draft);
    return added;
  }

  void store(const Report& report, int worker = 1) {
    store_reports(database, std::vector<WorkerReport>{{{worker}, report}});
  }

  void commit(const std::vector<Change>& changes) { ledger.commit(changes); }

  void report(int attempt, int sequence, const std::string& line, double loss, int worker = 1) {
    store({.attempt = {{2}, attempt},
           .sequence = sequence,
           .points = {{sequence, {{"loss", loss}}}},
           .lines = {line}},
          worker);
  }

  std::vector<std::string> log() {
    std::vector<std::string> lines;
    for (const Json& row : database.begin().rows("log_after", 2, 0, 0, 100)) {
      lines.push_back(row["line"]);
    }
    return lines;
  }

  ScratchFolder folder;
  std::optional<cli::EmbeddedPostgres> postgres{std::in_place, folder.path()};
  Database database{postgres->address()};
  Ledger ledger{database};
};

TEST_F(Store, LoadsWhatWasCommitted) {
  Snapshot snapshot = ledger.load();
  ASSERT_EQ(snapshot.jobs.size(), 3);
  EXPECT_EQ(snapshot.jobs[0].encodes, Digest::of("features").hex());
  EXPECT_EQ(snapshot.jobs[0].memory.mib, 512);
  EXPECT_EQ(snapshot.jobs[2].needs, JobId{2});
  EXPECT_EQ(snapshot.running.at(0).placement, (Placement{{{2}, 1}, {0}}));

  store({.attempt = {{2}, 1},
         .sequence = 1,
         .ending = Ending{Succeeded{}, {{file_name::features, Digest()}}}});
  commit({EndJobs{{{2}}, JobState::succeeded}});
  snapshot = ledger.load();
  EXPECT_EQ(snapshot.jobs.at(0).needs, std::nullopt);
  EXPECT_EQ(snapshot.features.at(0).job, JobId{2});
  EXPECT_THAT(snapshot.running, testing::IsEmpty());
}

TEST_F(Store, ADecisionThatDoesNotFitWhatIsStoredChangesNothing) {
  EXPECT_THROW(commit({RequeueJob{{{2}, 1}, "lost"}, start(5)}), Error);
  EXPECT_THROW(commit({EndJobs{{{2}}, JobState::succeeded}}), Error) << "it has no result";
  EXPECT_EQ(ledger.load().running.size(), 1);
}

TEST_F(Store, ALaterLoadShutsOutAnOldScheduler) {
  Ledger(database).load();
  EXPECT_THROW(commit({RequeueJob{{{2}, 1}, "lost"}}), Superseded);
}

TEST_F(Store, ARepeatedSubmitIsTheSameSweep) {
  EXPECT_EQ(std::get<SweepId>(add_sweep(a_sweep("first"))), SweepId{1});
  EXPECT_THAT(refusal_of([&] { add_sweep(a_sweep("second")); }),
              testing::HasSubstr("another sweep file"));
  EXPECT_EQ(ledger.load().jobs.size(), 3);
}

TEST_F(Store, KeepsEachReportOfTheCurrentAttemptOnceAndEachStepsLatestPoint) {
  report(1, 1, "one", 0.9);
  report(1, 1, "one", 0.9);
  report(1, 2, "two", 0.8);
  commit({RequeueJob{{{2}, 1}, "lost"}, start(2)});
  report(1, 3, "too late", 0.7);
  report(2, 1, "from another worker", 0.6, /*worker=*/9);
  report(2, 1, "again", 0.5);
  EXPECT_THAT(log(), testing::ElementsAre("one", "two", "again"));
  EXPECT_EQ(database.begin().one("job_curves", 2, 100),
            parse_json(R"({"loss": [[1, 0.5], [2, 0.8]]})"));
}

TEST_F(Store, ReportsThatAreStoredTogetherCountOrNotEachByItself) {
  commit({StartAttempt{{{{1}, {{{3}, 1}, {1}}}}}, StartAttempt{{{{1}, {{{4}, 1}, {2}}}}}});
  report(1, 1, "one", 0.9);
  const auto ending = [](int job, int sequence) {
    return WorkerReport{{1},
                        {.attempt = {{job}, 1},
                         .sequence = sequence,
                         .points = {{1, {{"loss", job}}}},
                         .lines = {"last"},
                         .ending = Ending{Succeeded{{{"test.loss", job}}}}}};
  };
  const std::vector reports{ending(3, 1), ending(2, 1), ending(4, 7), ending(3, 2)};
  ASSERT_EQ(count_storable(reports), 3);
  store_reports(database, std::span(reports).first(3));
  commit({EndJobs{{{3}}, JobState::succeeded}, EndJobs{{{4}}, JobState::succeeded}});
  for (const int job : {3, 4}) {
    EXPECT_EQ(database.read().one("job", job)["metrics"], (Json{{"test.loss", job}}));
    EXPECT_EQ(database.read().one("job_curves", job, 10)["loss"][0][1], job);
  }
  EXPECT_THAT(log(), testing::ElementsAre("one"));
  EXPECT_THROW(commit({EndJobs{{{2}}, JobState::succeeded}}), Error) << "its report was a repeat";
}

// Batches come in any order, twice, and from a later attempt, at steps that are dense or far apart.
TEST_F(Store, AThinnedCurveHasItsTrueValuesItsEndsAndEverySpike) {
  for (int seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const JobId job{100 + seed};
    const std::int64_t stride = seed % 2 == 0 ? 1 : 1'000'000'000'007;
    std::map<std::int64_t, double> truth;
    const auto send = [&](int attempt, int first, int count) {
      NewPoints points;
      for (int index = first; index < first + count; ++index) {
        // Each attempt has spikes of its own, too far apart to share a part.
        const bool spikes = (index + 333 * attempt) % 1000 == 0;
        const double value = spikes ? (random.below(2) == 0 ? 5 : -5) : random.uniform();
        const NewPoints::Point point{index * stride, 0, truth[index * stride] = value};
        points.add({job, attempt}, "loss", point);
        points.add({job, attempt}, "loss", point);
      }
      for (int times = 1 + random.below(8) / 7; times > 0; --times) {
        Transaction transaction = database.begin();
        points.store(transaction);
        transaction.commit();
      }
    };
    std::vector<int> firsts(40);
    std::ranges::generate(firsts, [next = -300]() mutable { return next += 150; });
    std::swap(firsts.at(random.below(40)), firsts.at(random.below(40)));
    for (const int first : firsts) {
      send(1, first, 150);
    }
    send(2, 1000 * random.below(5) + 600, 1000);

    using Curve = std::map<std::int64_t, double>;
    const auto read = [&](int most) -> Curve {
      return database.read().one("job_curves", job, most)["loss"];
    };
    EXPECT_EQ(read(std::ssize(truth)), truth);
    const Curve thinned = read(100);
    EXPECT_THAT(thinned.size(), testing::AllOf(testing::Gt(50), testing::Le(100)));
    EXPECT_TRUE(std::ranges::includes(truth, thinned));
    for (const auto& [step, value] : truth) {
      const bool is_end = step == truth.begin()->first || step == truth.rbegin()->first;
      EXPECT_TRUE(thinned.contains(step) || (!is_end && std::abs(value) < 5)) << step;
    }
  }
}

TEST_F(Store, ASweepThatIsBeingWrittenHoldsUpNoDecision) {
  NewSweep sweep = a_sweep("second");
  sweep.idempotency_key.reset();
  Transaction draft = database.begin();
  draft_sweep(draft, sweep);
  commit({RequeueJob{{{2}, 1}, "lost"}});
  EXPECT_EQ(ledger.load().jobs.size(), 3);
  ledger.commit(draft);
  EXPECT_EQ(ledger.load().jobs.size(), 6);
}

TEST_F(Store, ARungHasTheBestScoreUntilThenAndAJobsLastEpochIsNone) {
  NewSweep sweep = a_sweep("pruned");
  sweep.idempotency_key.reset();
  sweep.edition.strategy = {{"loss", Goal::minimize}, {.halving = Halving{{1, 2, 3, 4}}}};
  sweep.jobs = {{}, {{.settings = {{{"epochs", 4}}}}}, {{0, 1}}};
  const auto queued = std::get<SweepQueued>(add_sweep(sweep));
  const Attempt attempt{queued.jobs.at(0).id, 1};
  commit({StartAttempt{{{{1}, {attempt, {1}}}}}});
  Report report{.attempt = attempt, .sequence = 1};
  for (const double loss : {0.8, 0.5, 0.6, 0.1}) {
    report.points.push_back({static_cast<int>(report.points.size()) + 1, {{"loss", loss}}});
  }
  store(report);
  EXPECT_THAT(load_search(database, queued.sweep.id, Extent::begun).trials.at(0).seeds.at(0).rungs,
              testing::ElementsAre(-0.8, -0.5, -0.5));
}

TEST_F(Store, TimeInWhichAnAttemptWasSilentIsNotSpent) {
  report(1, 1, "one", 0.9);
  const auto ignore = [](std::string_view /*line*/) {};
  Child psql({"/bin/sh",
              {"-c", R"(psql -Xq "$0" -c "$1")", postgres->address(),
               "UPDATE attempts SET started_at = now() - interval '1 hour', "
               "reported_at = now() - interval '59 minutes'"}});
  ASSERT_TRUE(psql.wait(ignore, ignore).succeeded());
  EXPECT_EQ(load_search(database, {1}, Extent::begun).seconds, 65);
}

TEST_F(Store, TakesAnyBytesAsText) {
  using namespace std::string_literals;
  report(1, 1, "nul \0, bad \xff, \\u0000, '); DROP TABLE jobs; --"s, 0);
  EXPECT_THAT(log(),
              testing::ElementsAre("nul \ufffd, bad \ufffd, \\u0000, '); DROP TABLE jobs; --"));
}

TEST_F(Store, CleanUpTakesOnlyItsOwnFilesThatNothingNeedsOrPins) {
  Depot depot(database, folder / "files", folder / "incoming");
  const auto checkpoint = [&](int sequence) {
    const Digest digest = depot.write(std::to_string(sequence), {1});
    store({.attempt = {{2}, 1}, .sequence = sequence, .checkpoint = digest});
    return digest;
  };
  const Digest older = checkpoint(1);
  const Digest newer = checkpoint(2);
  const Digest on_its_way = depot.write("3", {1});
  write_file(depot.path(Digest()), "of another database");
  depot.clean_up();
  EXPECT_FALSE(depot.has(older));
  EXPECT_TRUE(depot.has(newer) && depot.has(on_its_way) && depot.has(Digest()));
}

TEST(Migrations, ANewerSchedulerMigratesWholeOrNotAtAllAndAnOlderOneRefuses) {
  const ScratchFolder folder;
  const cli::EmbeddedPostgres postgres(folder.path());
  const auto open = [&](std::string_view change) {
    std::vector<EmbeddedFile> migrations = migration_files();
    migrations.push_back({"999_later.sql", change});
    return Database(postgres.address(), migrations).begin().rows("users");
  };
  EXPECT_EQ(Database(postgres.address()).begin().rows("users").size(), 1);
  EXPECT_THROW(open("UPDATE users SET name = 'half'; SELECT 1 / 0"), Error);
  EXPECT_EQ(open("UPDATE users SET name = name || '-migrated'").at(0)["name"], "admin-migrated");
  EXPECT_THAT(refusal_of([&] { Database{postgres.address()}; }),
              testing::HasSubstr("belongs to a later emosweep"));
}

TEST_F(Store, SaysWhenPostgresIsGone) {
  postgres.reset();
  EXPECT_THROW(ledger.load(), DatabaseUnavailable);
  EXPECT_THROW(database.read(), DatabaseUnavailable);
}

}  // namespace
}  // namespace emosweep
