version: 1
title: Beacon Towers
timeLimit: 1s
memoryLimit: 256MB

subtasks:
  - name: small
    points: 40
    bounds: { n: ..500 }
    tests:
      - wall n=1 least=0 most=0
      - wall n=9 least=500000 start=last
      - wall n=500 most=1 start=first
      - wall n=500 start=last
      - { use: wall n=500 least=0 most=4 start=anywhere, count: 3 }
      - { use: wall n=500 most=8 bright=30000, count: 3 }
  - name: large
    points: 60
    includes: [small]
    tests:
      - wall most=1 start=first
      - wall most=9 bright=20
      - wall least=100000 most=500000 start=last

solutions:
  wrong/control.cpp: AC
  wrong/ends-only.cpp: WA
  wrong/every-edge.cpp: { verdict: TLE, score: 40 }
  wrong/outwards-only.cpp: WA
