"""What a room may take. docs/hosting.md states these, and assets/js/rooms/limits.js repeats some for browsers."""

MOST_ROOMS = 200  # in use
MOST_REMEMBERED = 2000  # that have ended, or that nobody is in
MOST_MEMBERS = 1200
SOCKETS_PER_VISITOR = 2  # members' sockets on one server, for each of --max-visitors

LONGEST_STATE = 8192  # characters
LONGEST_ANSWER = 512  # with its poll, round and serial. A receipt repeats it
ANSWERS_IN_A_BATCH = 250
MEMBER_RATE, HOST_RATE = 20, 200  # messages a second
BURST_SECONDS = 3

# In seconds.
BATCH_INTERVAL = 0.05
HEARTBEAT = 2
GREETING_WAIT = 20
LONGEST_ABSENCE = 30 * 60
LIFETIME = 12 * 3600
