"""Finds the tests that carry their own expectation, and runs them."""
