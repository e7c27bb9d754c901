"""The tests of accc. See docs/testing.md."""
