"""Reading one note's text: its properties, dates, numbers and secrets. It knows no file and no campaign."""
