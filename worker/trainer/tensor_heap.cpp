#include "worker/trainer/tensor_heap.h"

#include <algorithm>
#include <iterator>
#include <new>

#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>
#include <sys/mman.h>

namespace emosweep {
namespace {

class Allocator final : public c10::Allocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override {
    constexpr std::size_t large = 1 << 16;
    void* block = bytes < large ? c10::alloc_cpu(bytes) : heap().allocate(bytes);
    return {block, block, release, at::kCPU};
  }

  c10::DeleterFnPtr raw_deleter() const override { return release; }

  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  static TensorHeap& heap() {
    static auto& only = *new TensorHeap;  // Outlives every tensor.
    return only;
  }

  static void release(void* block) {
    if (!heap().release(block)) {
      c10::free_cpu(block);
    }
  }
};

}  // namespace

void* TensorHeap::allocate(std::size_t bytes) {
  constexpr std::size_t line = 64;
  const std::size_t size = (bytes + line - 1) / line * line;
  const std::scoped_lock lock(mutex_);
  auto hole = std::ranges::find_if(holes_, [&](const auto& each) { return each.second >= size; });
  if (hole == holes_.end()) {
    add_segment(size);
    hole = std::prev(holes_.end());
  }
  const auto [place, room] = *hole;
  holes_.erase(hole);
  if (room > size) {
    holes_[{place.first, place.second + size}] = room - size;
  }
  void* block = segments_[place.first] + place.second;
  blocks_[block] = {place, size};
  return block;
}

bool TensorHeap::release(void* block) {
  const std::scoped_lock lock(mutex_);
  const auto lent = blocks_.extract(block);
  if (!lent) {
    return false;
  }
  const auto join_with_next = [&](auto hole) {
    const auto [segment, offset] = hole->first;
    if (const auto next = holes_.extract({segment, offset + hole->second})) {
      hole->second += next.mapped();
    }
  };
  const auto hole = holes_.insert(lent.mapped()).first;
  join_with_next(hole);
  if (hole != holes_.begin()) {
    join_with_next(std::prev(hole));
  }
  return true;
}

void TensorHeap::add_segment(std::size_t least_bytes) {
  const std::size_t size = std::max<std::size_t>(least_bytes, 1 << 29);
  void* segment = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (segment == MAP_FAILED) {
    throw std::bad_alloc();
  }
  madvise(segment, size, MADV_HUGEPAGE);
  holes_[{segments_.size(), 0}] = size;
  segments_.push_back(static_cast<std::byte*>(segment));
}

void use_tensor_heap() {
  static Allocator allocator;
  c10::SetCPUAllocator(&allocator, /*priority=*/1);
}

}  // namespace emosweep
