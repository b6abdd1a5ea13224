"""The World contract, and what every world shares."""
