#include <algorithm>

#include "stretch.h"

long long best_stretch(const std::vector<int>& a) {
  long long best = a[0], ending_here = 0;
  for (int value : a) {
    ending_here = std::max(ending_here, 0LL) + value;
    best = std::max(best, ending_here);
  }
  return best;
}
