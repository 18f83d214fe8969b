version: 1
title: The Dial
timeLimit: 1s
memoryLimit: 256MB

graders:
  cpp: [attachments/grader.cpp, attachments/dial.h]
  python: { files: [attachments/grader.py], entry: grader.py, solutionName: solution.py }

tests:
  - random n=1
  - random n=10000 from=0 to=9999
  - random n=10000 from=9999 to=0
  - { use: random, count: 3 }

solutions:
  wrong/greedy.cpp: WA
