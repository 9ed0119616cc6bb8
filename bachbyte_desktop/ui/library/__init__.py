"""Music that comes with the program: Bach's chorales and a few examples."""
