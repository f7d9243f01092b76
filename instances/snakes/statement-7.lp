% Example 7 of TopCoder's SnakesOnAPlane, by legakis. Answer: 0.
%   #
puzzle(snakes).
size(1,1).
barrier(1,1).
