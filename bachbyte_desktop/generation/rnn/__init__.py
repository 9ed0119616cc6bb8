"""The chorale network, run by numpy."""
