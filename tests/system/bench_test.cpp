// The service's benchmarks at a tiny size. What they time must really have been done and stored.

#include "cli/server/postgres.h"
#include "tests/system/stack.h"

namespace emosweep {
namespace {

class Bench : public System {
 protected:
  Json bench(Words words) const {
    words.insert(words.begin(), "bench");
    words.insert(words.end(), {"--dir", home.path(), "--workers", "3"});
    return ask(words);
  }

  std::string stored(const std::string& query) const {
    const cli::EmbeddedPostgres postgres(home.path());
    return psql(postgres.address(), query);
  }
};

TEST_F(Bench, JobsRunOnceEachAndTheQueuedOnesNever) {
  const Json figures = bench({"jobs", "--jobs", "60", "--queued", "40"});
  EXPECT_EQ(figures["jobs"], 60);
  EXPECT_GT(figures["jobs_per_second"], 0);
  EXPECT_EQ(stored(R"(SELECT state, count(*), count(r.metrics -> 'test.loss') FROM jobs j
                      LEFT JOIN results r ON r.job = j.id WHERE kind = 'train'
                      GROUP BY state ORDER BY state)"),
            "cancelled|40|0\nsucceeded|60|60\n");
}

TEST_F(Bench, MetricsAreAllStoredByBothWays) {
  const Json figures = bench({"metrics", "--points", "6000", "--batch", "500", "--clients", "2"});
  EXPECT_EQ(figures["worker_points"], 6000);
  EXPECT_EQ(figures["mlflow_points"], 6000);
  EXPECT_EQ(stored(R"(SELECT is_logged, count(DISTINCT job), count(*) FROM points
                      JOIN jobs ON id = job GROUP BY 1 ORDER BY 1)"),
            "f|3|6000\nt|2|6000\n");
}

TEST_F(Bench, ReadsAreOfAllJobsAndOfTheWholeCurve) {
  const Json figures =
      bench({"reads", "--jobs", "120", "--points", "26000", "--rate", "5000", "--requests", "3"});
  EXPECT_EQ(figures["ranked_configs"], 120);
  EXPECT_EQ(figures["leaderboard_rows"], 100);
  EXPECT_EQ(figures["curve_last_step"], 26000);
  EXPECT_GT(figures["curve_points_drawn"], 500);
  EXPECT_EQ(stored(R"(SELECT sum(steps) FILTER (WHERE is_logged), bool_or(is_outdated),
                             EXISTS (SELECT FROM points JOIN jobs ON id = job WHERE NOT is_logged)
                      FROM stretches JOIN jobs ON id = job)"),
            "26000|f|t\n");
}

TEST_F(Bench, UpListsSweepsThatHaveRun) {
  const Json figures = bench({"up", "--jobs", "2", "--requests", "1"});
  for (const char* name : {"first_start_seconds", "later_start_seconds", "idle_rss_mb",
                           "sweeps_median_ms", "jobs_median_ms"}) {
    EXPECT_GT(figures[name], 0) << name;
  }
  EXPECT_EQ(stored("SELECT count(*) FROM jobs WHERE kind = 'train' AND state = 'succeeded'"),
            "40\n");
}

}  // namespace
}  // namespace emosweep
