"""The files that the app saves."""
