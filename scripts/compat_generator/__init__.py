"""The parts of generate_compat.py."""
