"""A move that is told with other words among its own: "Roy waded out on Valour and rolled 5 5 2 against 6 3"."""
