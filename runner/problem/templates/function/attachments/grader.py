from solution import best_stretch

input()
print(best_stretch([int(word) for word in input().split()]))
