#include <cstdio>

#include "dial.h"

int main() {
  int n, from, to;
  if (std::scanf("%d %d %d", &n, &from, &to) != 3) return 1;
  std::printf("%d\n", fewest_presses(n, from, to));
}
