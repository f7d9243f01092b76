1 { a(1..4) } 2.
#minimize { X\2,X : a(X) }.
#project a(1..2).
