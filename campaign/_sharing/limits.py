"""What the phones may send and ask. docs/phones.md states each of these."""

TEXT = 10_000  # characters
CAPTION = 300
BODY = 128_000  # bytes, which hold the longest text however it is escaped
PHOTOGRAPH = 25_000_000
UPLOAD_SECONDS = 120
UPLOADS = 2  # at once, from one seat

INBOX, INBOX_PER_SEAT = 100, 10
SEAT_REQUESTS, SEAT_REQUESTS_PER_DEVICE = 60, 15  # that wait for the GM

# Each is a count, and the seconds in which it is allowed.
REQUEST_RATE = (1000, 10)  # from one device
SEAT_RATE = (30, 60)  # from one device
SENDING_RATE = (30, 60)  # from one seat
GUESS_RATE = (30, 60)  # different wrong keys, from one device

STREAMS, STREAMS_PER_DEVICE = 100, 30
CONNECTIONS, CONNECTIONS_PER_DEVICE = 220, 80  # macOS lets a process have 256 open files
