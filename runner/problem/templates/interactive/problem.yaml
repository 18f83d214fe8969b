version: 1
title: TITLE
timeLimit: 1s
memoryLimit: 256MB

tests:
  - random n=1
  - random n=1000000000 secret=1
  - random n=1000000000 secret=1000000000
  - { use: random, count: 3 }

solutions:
  wrong/one-by-one.ts: WA
