class Solution:
    def highestClimb(self, heights):
        best = gain = 0
        for before, height in zip(heights, heights[1:]):
            gain = gain + height - before if height > before else 0
            best = max(best, gain)
        return best
