version: 1
title: The Imperial Seal
timeLimit: 1s
memoryLimit: 256MB

subtasks:
  - name: small
    points: 40
    scoring: min
    bounds: { n: ..20, m: ..20 }
    tests:
      - hall n=1 m=1
      - hall n=1 m=19 pillars=0 carpets=0
      - hall n=20 m=1 pillars=0 carpets=0
      - hall n=2 m=2 pillars=0 carpets=0 ends=same
      - { use: hall n=20 m=20 pillars=5, count: 3 }
      - { use: hall n=12 m=17 carpets=60 ends=anywhere, count: 3 }
      - hall n=20 m=20 pillars=0 carpets=100
      - hall n=9 m=9 ends=same
      - { use: galleries n=19 m=19 gaps=25 carpets=15, count: 2 }
  - name: large
    points: 60
    scoring: min
    includes: [small]
    tests:
      - hall pillars=0 carpets=0
      - hall pillars=5 carpets=70
      - hall n=150 pillars=25 ends=anywhere
      - galleries n=299 m=299 gaps=2 carpets=0
      - galleries n=299 m=299 gaps=12 carpets=10

solutions:
  wrong/avoids-carpets.cpp: [WA, PA]
  wrong/backwards.cpp: WA
  wrong/control.cpp: AC
  wrong/depth-first.cpp: { verdict: PA, score: 50 }
  wrong/sideways.cpp: [WA, PA]
  wrong/stains-carpets.cpp: WA
