% Example 1 of TopCoder's SnakesOnAPlane, by legakis. Answer: -1.
%   ###.###
%   ###.###
%   .......
%   ###.###
%   ###.###
puzzle(snakes).
size(5,7).
barrier(1,1). barrier(1,2). barrier(1,3). barrier(1,5). barrier(1,6). barrier(1,7).
barrier(2,1). barrier(2,2). barrier(2,3). barrier(2,5). barrier(2,6). barrier(2,7).
barrier(4,1). barrier(4,2). barrier(4,3). barrier(4,5). barrier(4,6). barrier(4,7).
barrier(5,1). barrier(5,2). barrier(5,3). barrier(5,5). barrier(5,6). barrier(5,7).
