#include "common/job/worker_state.h"

namespace emosweep {
namespace {

constexpr std::string_view before_outage = "out of service: ";

}  // namespace

WorkerState WorkerState::parse(const std::string& given) {
  if (given.starts_with(before_outage)) {
    return {Availability::out_of_service, given.substr(before_outage.size())};
  }
  return {parse_enum<Availability>(given)};
}

std::string WorkerState::text() const {
  if (availability == Availability::out_of_service) {
    return std::string(before_outage) + outage;
  }
  return std::string(name_of(availability));
}

}  // namespace emosweep
