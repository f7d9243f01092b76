% Example 5 of TopCoder's SnakesOnAPlane, by legakis. Answer: -1.
%   ##
%   #.
puzzle(snakes).
size(2,2).
barrier(1,1). barrier(1,2).
barrier(2,1).
