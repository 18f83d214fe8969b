def best_stretch(a):
    best, ending_here = a[0], 0
    for value in a:
        ending_here = max(ending_here, 0) + value
        best = max(best, ending_here)
    return best
