class Solution:
    def highestClimb(self, heights):
        best = 0
        for last in range(len(heights)):
            for first in range(last):
                if all(heights[i] < heights[i + 1] for i in range(first, last)):
                    best = max(best, heights[last] - heights[first])
        return best
