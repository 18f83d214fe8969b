version: 1
title: The Lodestone
timeLimit: 2s
memoryLimit: 256MB

subtasks:
  - name: trees
    points: 40
    bounds: { m: n-1 }
    tests:
      - tree n=2
      - tree shape=path
      - tree shape=star
      - tree shape=caterpillar
      - tree shape=binary
      - tree
      - broom
  - name: any
    points: 60
    includes: [trees]
    tests:
      - grid n=3 width=1 wrap=yes
      - grid n=999 width=1 wrap=yes
      - grid width=2
      - grid wrap=yes
      - random n=60 m=1770
      - random n=1000 m=1100
      - random n=1000 m=2000

solutions:
  wrong/centre.cpp: WA
  wrong/control.cpp: AC
  wrong/follows-needle.cpp: WA
  wrong/keeps-ties.cpp: { verdict: WA, score: 40 }
