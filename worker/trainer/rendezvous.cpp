#include "worker/trainer/rendezvous.h"

#include <torch/csrc/distributed/c10d/FileStore.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

#include "common/base/network.h"

namespace emosweep {

c10::intrusive_ptr<c10d::Store> open_rendezvous(const RankJob& job) {
  if (!job.meeting) {
    return c10::make_intrusive<c10d::FileStore>(job.rendezvous.string(), job.ranks);
  }
  c10d::TCPStoreOptions options;
  options.port = job.meeting->port;
  options.isServer = job.rank == 0;
  options.waitWorkers = false;
  options.useLibUV = false;
  // Another machine may be long at fetching its files. The worker ends a rank that waits too long.
  options.timeout = std::chrono::hours(24);
  if (options.isServer) {
    options.masterListenFd = listen_at(job.meeting->host, job.meeting->port);
  }
  return c10::make_intrusive<c10d::TCPStore>(job.meeting->host, options);
}

}  // namespace emosweep
