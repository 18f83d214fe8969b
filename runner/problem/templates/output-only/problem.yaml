version: 1
title: TITLE
# These hold for the programs in solutions/, which are run to make their outputs.
timeLimit: 5s
memoryLimit: 256MB
outputOnly: true

scoring: sum
tests:
  - random n=1 capacity=1 weights=1
  - random n=30 capacity=10000 weights=9999..
  - { use: random n=30 capacity=5000.. weights=..3000, count: 3 }

solutions:
  wrong/greedy.ts: PA
