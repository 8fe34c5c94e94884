"""The parts of generate_forwarders.py."""
