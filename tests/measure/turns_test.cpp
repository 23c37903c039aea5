#include "experiments/measure/turns.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace ecbench {
namespace {

TEST(Turns, RivalsOfOneStrideLeadEachOtherEquallyOftenInFreshOrders) {
  Job job{.rounds = 64, .blocks = {{}, {}}};
  for (std::size_t number = 0; number < 12; ++number) {
    job.blocks[number / 6].push_back({.number = number, .pace = {.stride = number % 2 == 0 ? 1 : 4}});
  }
  SeededRandom random(1);
  std::map<int, std::vector<std::size_t>> orders;
  for (const Turn& turn : shuffled_turns(job, random)) orders[turn.round].push_back(turn.cell);

  int leads[12][12]{};
  std::set<std::vector<std::size_t>> distinct;
  for (const auto& [round, order] : orders) {
    ASSERT_EQ(order.size(), round % 4 == 0 ? 12 : 6);
    for (std::size_t i = 0; i < order.size(); ++i) {
      EXPECT_EQ(order[i] / 6 == order[0] / 6, i < order.size() / 2) << "a block stays together";
      for (std::size_t j = i + 1; j < order.size(); ++j) ++leads[order[i]][order[j]];
    }
    distinct.insert(order);
  }
  for (std::size_t a = 0; a < 12; ++a) {
    for (std::size_t b = a + 2; b < a / 6 * 6 + 6; b += 2) {
      EXPECT_EQ(leads[a][b], a % 2 == 0 ? 32 : 8);
      EXPECT_EQ(leads[b][a], leads[a][b]);
    }
  }
  EXPECT_GT(distinct.size(), 32);
}

}  // namespace
}  // namespace ecbench
