from solution import fewest_presses

print(fewest_presses(*map(int, input().split())))
