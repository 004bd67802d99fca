# Given N, find a secret number from 1 to N. The query `? x` asks whether it is at most x, and the
# reply is `yes` or `no`. After at most 10 queries, answer with `! x`.
title: Guess the number
timeLimitMs: 1000
memoryLimitMb: 256
