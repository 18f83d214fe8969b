version: 1
title: Huarong Dao
source: NOIP 2013, day 2
timeLimit: 1s
memoryLimit: 128MB
checker: lines

subtasks:
  - name: small
    points: 30
    bounds: { n: ..10, m: ..10, q: 1 }
    tests:
      - scattered n=1 m=2 q=1 walls=0
      - scattered n=1 m=10 q=1 walls=0 target=beside
      - scattered n=10 m=1 q=1 walls=0
      - { use: scattered n=10 m=10 q=1, count: 3 }
      - { use: scattered n=6 m=10 q=1, count: 2 }
      - { use: scattered n=10 m=10 q=1 walls=55 target=piece, count: 2 }
      - { use: corridors n=9 m=10 q=1 gaps=30, count: 3 }
      - open n=10 m=10 q=1
      - open n=10 m=10 q=1 target=pocket
      - ring n=10 m=10 q=1
  - name: few-queries
    points: 30
    bounds: { q: ..10 }
    includes: [small]
    tests:
      - scattered n=1 m=30 q=10 walls=0 target=beside
      - scattered n=30 m=2 q=10 walls=3
      - scattered n=17 m=30 q=10
      - scattered q=10 walls=25
      - scattered q=10 walls=50 target=piece
      - corridors q=10
      - ring q=10
  - name: large
    points: 40
    includes: [few-queries]
    tests:
      - scattered walls=10
      - scattered n=30 m=23 walls=25
      - scattered walls=45 target=beside
      - corridors gaps=5
      - corridors gaps=30
      - ring
      - open walls=9 target=pocket
      - open target=pocket
      - open walls=3

solutions:
  tuned-brute.cpp: { verdict: TLE, score: 60 }
  wrong/control.cpp: AC
  wrong/first-arrival.cpp: WA
  wrong/late-arrival-check.cpp: WA
  wrong/no-arrival-check.cpp: WA
  wrong/short-distances.cpp: WA
  wrong/small-infinity.cpp: WA
  wrong/stale-distances.cpp: WA
  wrong/swapped-sizes.cpp: WA
  wrong/through-piece-at-start.cpp: WA
  wrong/through-piece-in-table.cpp: WA
