"""The Panel server: a front process with the pages and a socket for each visitor, and workers that compute."""
