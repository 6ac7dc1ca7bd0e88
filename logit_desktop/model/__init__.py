"""What the user chose, and the model that comes of it."""
