word = input()
best = run = 1
for before, letter in zip(word, word[1:]):
    if letter == before:
        run += 1
    else:
        best = max(best, run)
        run = 1
print(best)
