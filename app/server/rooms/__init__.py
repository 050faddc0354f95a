"""Live rooms. A room is a relay between a host's browser, which holds it, and its members' phones.

The server reads none of what it relays, and may forget all of it: each side repeats what the other has not confirmed.
"""
