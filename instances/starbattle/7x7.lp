puzzle(starbattle).
size(7,7).
stars(1).
region(1,1,"B"). region(1,2,"B"). region(1,3,"A"). region(1,4,"A"). region(1,5,"A"). region(1,6,"A").
region(1,7,"A").
region(2,1,"B"). region(2,2,"B"). region(2,3,"A"). region(2,4,"A"). region(2,5,"A"). region(2,6,"A").
region(2,7,"C").
region(3,1,"E"). region(3,2,"B"). region(3,3,"B"). region(3,4,"A"). region(3,5,"A"). region(3,6,"C").
region(3,7,"C").
region(4,1,"E"). region(4,2,"E"). region(4,3,"B"). region(4,4,"D"). region(4,5,"D"). region(4,6,"C").
region(4,7,"C").
region(5,1,"F"). region(5,2,"E"). region(5,3,"E"). region(5,4,"E"). region(5,5,"D"). region(5,6,"C").
region(5,7,"C").
region(6,1,"F"). region(6,2,"E"). region(6,3,"E"). region(6,4,"G"). region(6,5,"C"). region(6,6,"C").
region(6,7,"C").
region(7,1,"F"). region(7,2,"G"). region(7,3,"G"). region(7,4,"G"). region(7,5,"C"). region(7,6,"C").
region(7,7,"C").
