#pragma once

#include <vector>

#include "common/spec/search.h"

namespace emosweep {

// A config's score after each epoch, for each of its seeds. Higher is better.
using Curves = std::vector<std::vector<double>>;

struct Savings {
  double share_of_epochs = 0;  // That are run, on average.
  // Of the best config that is not pruned, from the best of all.
  double mean_shortfall = 0;
  double median_shortfall = 0;
  double ninetieth_shortfall = 0;
};
EMOSWEEP_JSON(Savings, share_of_epochs, mean_shortfall, median_shortfall, ninetieth_shortfall)

// What halving would have made of a finished search, had its configs run on that many slots, with
// all epochs equally long. The orders are drawn at random.
Savings replay_in_many_orders(std::vector<Curves> configs, const Halving& halving, int slots,
                              int orders);

}  // namespace emosweep
