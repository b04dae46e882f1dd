"""Sets with Twist's special jokers: the double, the colour change and the mirror."""
