#include "common/base/error.h"
#include "worker/trainer/backends/backends.h"
#include "worker/trainer/backends/cards.h"
#include "worker/trainer/backends/graphs.h"

namespace emosweep {
namespace {

[[noreturn]] void refuse() {
  throw Error("this trainer was built without CUDA; build it with `make CUDA=on`");
}

}  // namespace

std::vector<Card> list_cards() {
  return {};
}

std::map<std::string, std::string> gpu_libraries() {
  return {};
}

void use_gpu(int /*card*/) {
  refuse();
}

void open_gpu(int /*card*/) {
  refuse();
}

Recorder graph_recorder() {
  refuse();
}

c10::intrusive_ptr<c10d::Backend> connect_nccl(const c10::intrusive_ptr<c10d::Store>& /*store*/,
                                               const RankJob& /*job*/) {
  refuse();
}

}  // namespace emosweep
