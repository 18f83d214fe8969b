// A run's stderr, of which the start and the end are kept.
#include "launcher.h"

enum { KEPT = 1 << 14 };

static char head[KEPT], tail[KEPT];
static u64 total;
static int ends[2] = {-1, -1};

// Returns the end to read. Most runs write nothing here, and a pipe that was never written to holds nothing of theirs
// but its flags, so it serves again.
int open_stderr(void) {
  if (total > 0) close(ends[0]), close(ends[1]), ends[0] = ends[1] = -1;
  total = 0;
  if (ends[0] < 0 && check(pipe2(ends, O_CLOEXEC | O_NONBLOCK), "make a pipe") < 0) return -1;
  check(fcntl(ends[1], F_SETFL, 0), "reset a pipe");
  run.stdio[2] = ends[1];
  return ends[0];
}

ssize_t drain_stderr(void) {
  static char chunk[1 << 16];
  ssize_t got = read(ends[0], chunk, sizeof chunk);
  for (ssize_t i = 0; i < got; i++, total++) (total < KEPT ? head : tail)[total % KEPT] = chunk[i];
  return got;
}

void report_stderr(void) {
  while (drain_stderr() > 0) {}
  size_t split = total % KEPT;
  if (total >= KEPT) reply(STDERR, head, KEPT);
  if (total > 2 * KEPT) reply(STDERR, "\n[...]\n", 7);
  if (total >= 2 * KEPT) reply(STDERR, tail + split, KEPT - split);
  if (split > 0) reply(STDERR, total < KEPT ? head : tail, split);
}
