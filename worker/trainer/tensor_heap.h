#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace emosweep {

// Memory for large CPU tensors, which it never gives back to the kernel. Every step frees and
// allocates about the same ones, so after the first few no step has a page fault. malloc can be
// told to keep its memory too, but strews small blocks among the large, and so needs a third more.
// Thread-safe.
class TensorHeap {
 public:
  // Aligned to a cache line. Throws std::bad_alloc.
  void* allocate(std::size_t bytes);

  // False if the block is not one of its own.
  bool release(void* block);

 private:
  // A segment's number and an offset in it. The first hole that fits is taken, in this order, so
  // that pages stay untouched for as long as can be.
  using Place = std::pair<std::size_t, std::size_t>;

  void add_segment(std::size_t least_bytes);

  std::mutex mutex_;
  std::vector<std::byte*> segments_;
  std::map<Place, std::size_t> holes_;
  std::map<void*, std::pair<Place, std::size_t>> blocks_;
};

// Has libtorch take its large CPU tensors from one.
void use_tensor_heap();

}  // namespace emosweep
