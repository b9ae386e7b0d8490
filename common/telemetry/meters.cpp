#include "common/telemetry/meters.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace emosweep {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;

struct Meters {
  // These start at 0, so that the first loss shows as a rise.
  Meters() {
    using enum Cause;
    for (const Cause cause : {crash, memory, machine, link, yielded}) {
      lost_by(cause);
    }
    lost_by(std::nullopt);
  }

  Counter& lost_by(std::optional<Cause> cause) {
    return lost_attempts.Add({{"cause", std::string(cause ? name_of(*cause) : "worker")}});
  }
  Family<Counter>& counter(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Family<Histogram>& histogram(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
  Histogram::BucketBoundaries seconds{0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 30};
  Family<Counter>& requests =
      counter("emosweep_http_requests_total", "Requests that were answered, by status.");
  Family<Histogram>& request_seconds =
      histogram("emosweep_http_request_duration_seconds",
                "Time to work out an answer, less that of moving bytes.");
  Histogram& commit_seconds =
      histogram("emosweep_commit_duration_seconds", "Time for PostgreSQL to commit.")
          .Add({}, seconds);
  Family<Counter>& lost_attempts =
      counter("emosweep_attempts_lost_total", "Attempts whose job was queued again, by cause.");
};

Meters& meters() {
  static Meters made;
  return made;
}

}  // namespace

void count_request(std::string_view operation, int status, double seconds) {
  Meters& all = meters();
  all.requests.Add({{"code", std::to_string(status)}}).Increment();
  all.request_seconds.Add({{"operation", std::string(operation)}}, all.seconds).Observe(seconds);
}

void count_commit(double seconds) {
  meters().commit_seconds.Observe(seconds);
}

void count_lost_attempt(std::optional<Cause> cause) {
  meters().lost_by(cause).Increment();
}

std::string prometheus_text(const std::vector<Gauge>& gauges) {
  std::vector<prometheus::MetricFamily> families = meters().registry.Collect();
  for (const Gauge& gauge : gauges) {
    families.push_back({gauge.name, gauge.help, prometheus::MetricType::Gauge});
    for (const auto& [labels, value] : gauge.values) {
      prometheus::ClientMetric& metric = families.back().metric.emplace_back();
      metric.gauge.value = value;
      for (const auto& [name, text] : labels) {
        metric.label.push_back({name, text});
      }
    }
  }
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace emosweep
