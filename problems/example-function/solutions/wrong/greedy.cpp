// Doubles whenever that does not pass the target, as if the dial did not wrap round.
#include "dial.h"

int fewest_presses(int n, int from, int to) {
  int presses = 0;
  for (; from != to; presses++) from = from > 0 && from * 2 <= to ? from * 2 : (from + 1) % n;
  return presses;
}
