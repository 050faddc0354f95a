"""The Panel server: pages over HTTP, and a plain socket for each visitor."""
