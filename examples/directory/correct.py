"""The length of the longest run of one letter."""

from itertools import groupby

print(max(len(list(run)) for _, run in groupby(input())))
