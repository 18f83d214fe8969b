// Keeps its sums in 32 bits.
#include <algorithm>

#include "stretch.h"

long long best_stretch(const std::vector<int>& a) {
  int best = a[0], ending_here = 0;
  for (int value : a) {
    ending_here = static_cast<int>(std::max<long long>(ending_here, 0) + value);
    best = std::max(best, ending_here);
  }
  return best;
}
