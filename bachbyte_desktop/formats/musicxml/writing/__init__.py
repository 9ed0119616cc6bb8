"""From played notes to the notation that a copyist would write."""
