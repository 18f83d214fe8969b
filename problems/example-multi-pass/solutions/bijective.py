# Base 4 with the digits 1 to 4, which gives every route a number of its own.
task, value = input().split()
if task == "send":
    print(sum(("NESW".index(letter) + 1) * 4**place for place, letter in enumerate(value)))
else:
    number = int(value)
    while number > 0:
        number, digit = divmod(number - 1, 4)
        print("NESW"[digit], end="")
    print()
