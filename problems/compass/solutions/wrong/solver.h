// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

const int CAVES = 1001;
static short distance[CAVES][CAVES], neighbours[CAVES][CAVES];

struct Solver {
  int caves = 0, lastReply = 1, degree[CAVES] = {};
  bool cleared[CAVES] = {};

  virtual int combine(int cost, int way) { return cost + way; }
  virtual bool agrees(int suspect, int cave, int reply) { return distance[reply][suspect] < distance[cave][suspect]; }

  virtual int choose() {
    int best = 1, least = CAVES * CAVES;
    for (int cave = 1; cave <= caves; cave++) {
      int cost = 0;
      for (int suspect = 1; suspect <= caves; suspect++) {
        if (!cleared[suspect]) cost = combine(cost, distance[cave][suspect]);
      }
      if (cost < least) least = cost, best = cave;
    }
    return best;
  }

  void measureFrom(int source) {
    int queue[CAVES] = {source};
    for (int done = 0, found = 1; done < found; done++) {
      for (int i = 0, cave = queue[done]; i < degree[cave]; i++) {
        int next = neighbours[cave][i];
        if (next == source || distance[source][next]) continue;
        distance[source][next] = distance[source][cave] + 1;
        queue[found++] = next;
      }
    }
  }

  int run() {
    int tunnels;
    if (std::scanf("%d %d", &caves, &tunnels) != 2) return 1;
    for (int u, v; tunnels-- && std::scanf("%d %d", &u, &v) == 2;) {
      neighbours[u][degree[u]++] = v;
      neighbours[v][degree[v]++] = u;
    }
    for (int cave = 1; cave <= caves; cave++) measureFrom(cave);
    for (;;) {
      int cave = choose();
      std::printf("%d\n", cave);
      std::fflush(stdout);
      if (std::scanf("%d", &lastReply) != 1 || lastReply == 0) return 0;
      for (int suspect = 1; suspect <= caves; suspect++) cleared[suspect] |= !agrees(suspect, cave, lastReply);
    }
  }
};
