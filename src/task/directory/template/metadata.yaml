# Given N and then N integers, print the largest sum of one or more adjacent ones.
title: Largest stretch
timeLimitMs: 1000
memoryLimitMb: 256
