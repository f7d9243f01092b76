puzzle(castles). width(4). height(2). modulus(7).
