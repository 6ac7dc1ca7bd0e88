"""Builds the double-click packages. docs/building.md describes them."""
