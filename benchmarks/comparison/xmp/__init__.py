"""The parts of compare_xmp.py."""
