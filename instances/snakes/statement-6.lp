% Example 6 of TopCoder's SnakesOnAPlane, by legakis. Answer: 1.
%   .
%   .
puzzle(snakes).
size(2,1).
