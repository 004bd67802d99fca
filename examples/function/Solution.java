class Solution {
    public int highestClimb(int[] heights) {
        int best = 0, foot = heights[0];
        for (int i = 1; i < heights.length; i++) {
            if (heights[i] < heights[i - 1]) {
                foot = heights[i];
            }
            best = Math.max(best, heights[i] - foot);
        }
        return best;
    }
}
