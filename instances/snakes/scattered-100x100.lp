% Answer: 3.
puzzle(snakes).
size(100,100).
barrier(1,9).
barrier(3,8). barrier(3,56).
barrier(4,22).
barrier(5,71).
barrier(6,32). barrier(6,59). barrier(6,62).
barrier(7,39).
barrier(8,10). barrier(8,80). barrier(8,83).
barrier(9,8). barrier(9,80).
barrier(10,10).
barrier(12,1).
barrier(13,35).
barrier(14,62). barrier(14,100).
barrier(15,80).
barrier(17,89).
barrier(18,93).
barrier(19,91).
barrier(20,53).
barrier(21,55). barrier(21,97).
barrier(22,16).
barrier(25,88).
barrier(26,33). barrier(26,68).
barrier(27,70).
barrier(30,59). barrier(30,67). barrier(30,86).
barrier(31,29). barrier(31,56).
barrier(33,32).
barrier(35,4). barrier(35,45).
barrier(36,3).
barrier(37,3).
barrier(38,21). barrier(38,80).
barrier(40,55).
barrier(41,33). barrier(41,61).
barrier(45,1). barrier(45,79).
barrier(46,60).
barrier(47,32). barrier(47,39). barrier(47,72).
barrier(48,16). barrier(48,49). barrier(48,100).
barrier(49,76). barrier(49,80). barrier(49,87).
barrier(50,53). barrier(50,63).
barrier(51,31). barrier(51,40).
barrier(52,3).
barrier(54,45).
barrier(55,67).
barrier(56,61).
barrier(57,62).
barrier(58,60).
barrier(60,58). barrier(60,59). barrier(60,60).
barrier(63,16).
barrier(64,38).
barrier(67,23).
barrier(70,56).
barrier(71,30). barrier(71,57).
barrier(73,43).
barrier(74,85).
barrier(77,47).
barrier(79,16). barrier(79,28).
barrier(81,14).
barrier(82,51).
barrier(84,94). barrier(84,99).
barrier(85,29). barrier(85,78).
barrier(86,47). barrier(86,54). barrier(86,91).
barrier(88,46).
barrier(89,67).
barrier(90,22). barrier(90,62).
barrier(91,8). barrier(91,60).
barrier(93,65). barrier(93,80).
barrier(94,12). barrier(94,15).
barrier(95,40). barrier(95,95). barrier(95,100).
barrier(96,88). barrier(96,99).
barrier(98,89). barrier(98,92). barrier(98,97).
barrier(100,86).
