"""Read what an encoding says about itself in `%@` comments."""
