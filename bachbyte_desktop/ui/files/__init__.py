"""Opening, saving, exporting and recovering pieces, as the user meets them."""
