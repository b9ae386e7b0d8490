#include "worker/trainer/tensor_heap.h"

#include <gtest/gtest.h>

#include "common/base/random.h"

namespace emosweep {
namespace {

TEST(TensorHeap, NeverLendsAByteTwiceAndIsWholeAgainOnceAllIsBack) {
  TensorHeap heap;
  void* first = heap.allocate(1);
  ASSERT_TRUE(heap.release(first));

  Random random(4);
  std::map<std::byte*, std::size_t> lent;
  for (int move = 0; move < 5000; ++move) {
    if (lent.size() > 40 || (!lent.empty() && random.below(5) < 2)) {
      ASSERT_TRUE(
          heap.release(lent.extract(std::next(lent.begin(), random.below(lent.size()))).key()));
      continue;
    }
    const std::size_t bytes = 1 + random.below(1 << (10 + random.below(18)));
    auto* block = static_cast<std::byte*>(heap.allocate(bytes));
    ASSERT_EQ(std::bit_cast<std::uintptr_t>(block) % 64, 0);
    const auto next = lent.lower_bound(block);
    ASSERT_TRUE(next == lent.end() || block + bytes <= next->first);
    ASSERT_TRUE(next == lent.begin() || std::prev(next)->first + std::prev(next)->second <= block);
    lent[block] = bytes;
  }
  for (const auto& entry : lent) {
    ASSERT_TRUE(heap.release(entry.first));
  }
  EXPECT_FALSE(heap.release(first));
  EXPECT_EQ(heap.allocate(1 << 29), first);
  EXPECT_THROW(heap.allocate(std::size_t{1} << 60), std::bad_alloc);
}

}  // namespace
}  // namespace emosweep
