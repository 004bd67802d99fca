import sys
from itertools import accumulate

with open(sys.argv[1]) as case, open(sys.argv[2]) as output:
    values, replies = [list(map(int, file.read().split())) for file in (case, output)]
sys.exit(0 if replies == list(accumulate(values[1:], max)) else "a reply is not the largest")
