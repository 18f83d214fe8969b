# Everywhere that the dial can be after 0, 1, 2... presses.
def fewest_presses(n, start, target):
    positions, presses = {start}, 0
    while target not in positions:
        positions = {(position + 1) % n for position in positions} | {position * 2 % n for position in positions}
        presses += 1
    return presses
