#include <chrono>
#include <string>
#include <vector>

#include "worker/trainer/backends/backends.h"

// libtorch has Gloo inside but does not ship its headers, which ProcessGroupGloo.hpp includes. The
// build supplies empty ones, and these declarations are all that the header needs of them. Nothing
// here makes or calls such an object.
// NOLINTBEGIN
namespace gloo {
class Context {
 public:
  void setTimeout(std::chrono::milliseconds);
};
namespace transport {
class Device;
class UnboundBuffer {};
}  // namespace transport
namespace rendezvous {
class Store {
 public:
  virtual ~Store();
  virtual void set(const std::string&, const std::vector<char>&) = 0;
  virtual std::vector<char> get(const std::string&) = 0;
  virtual void wait(const std::vector<std::string>&) = 0;
  virtual void wait(const std::vector<std::string>&, const std::chrono::milliseconds&) = 0;
};
}  // namespace rendezvous
}  // namespace gloo
// NOLINTEND

#define USE_C10D_GLOO
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>

namespace emosweep {

c10::intrusive_ptr<c10d::Backend> connect_gloo(const c10::intrusive_ptr<c10d::Store>& store,
                                               const RankJob& job) {
  const auto options = c10d::ProcessGroupGloo::Options::create();
  options->devices = {c10d::ProcessGroupGloo::createDeviceForHostname(job.address)};
  return c10::make_intrusive<c10d::ProcessGroupGloo>(store, job.rank, job.ranks, options);
}

}  // namespace emosweep
