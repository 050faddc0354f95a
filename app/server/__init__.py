"""The Panel server: pages over HTTP, and one small session for each visitor's socket."""
