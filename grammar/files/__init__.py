"""Reading users' files, and writing without harm to them."""
