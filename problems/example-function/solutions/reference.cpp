// Breadth-first search over the positions.
#include <vector>

#include "dial.h"

int fewest_presses(int n, int from, int to) {
  std::vector<int> presses(n, -1), queue = {from};
  presses[from] = 0;
  for (unsigned done = 0; presses[to] < 0; done++) {
    int position = queue[done];
    for (int next : {(position + 1) % n, position * 2 % n}) {
      if (presses[next] >= 0) continue;
      presses[next] = presses[position] + 1;
      queue.push_back(next);
    }
  }
  return presses[to];
}
