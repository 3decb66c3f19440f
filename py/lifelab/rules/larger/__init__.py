"""Larger than Life: births and survivals by a count of the cells within a range of up to 500."""
