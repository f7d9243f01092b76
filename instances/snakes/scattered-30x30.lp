% Answer: 3.
puzzle(snakes).
size(30,30).
barrier(1,8). barrier(1,28).
barrier(2,24).
barrier(4,26).
barrier(7,29).
barrier(9,5). barrier(9,9). barrier(9,29).
barrier(12,14).
barrier(13,20).
barrier(14,30).
barrier(16,4). barrier(16,16). barrier(16,22).
barrier(18,9).
barrier(19,24).
barrier(21,16).
barrier(22,4). barrier(22,6). barrier(22,10). barrier(22,13). barrier(22,21). barrier(22,29).
barrier(23,28).
barrier(24,26).
barrier(25,5).
barrier(26,23). barrier(26,25).
barrier(29,10).
