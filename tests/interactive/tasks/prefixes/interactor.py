"""Find a word of n letters from `abc`. `? s` is answered 1 if it starts with s, and else 0."""

import sys

with open(sys.argv[1]) as case:
    n, word = case.read().split()
print(n, flush=True)
for _ in range(2 * len(word) + 1):
    kind, text = sys.stdin.readline().split()
    if kind == "!":
        sys.exit(0 if text == word else "that is not the word")
    print(int(word.startswith(text)), flush=True)
sys.exit("too many queries")
