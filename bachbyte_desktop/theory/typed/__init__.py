"""Reading phrases that are typed as sargam or as note names."""
