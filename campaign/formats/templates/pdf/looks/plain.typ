// The look of a game that has none of its own, made from the game's colour. Another look replaces any of these.
#import "../data.typ": accent
#import "../drawing.typ": *

#let cloth = accent.darken(55%) // the cover's ground
#let trim = rgb("#b8a06a") // ornament, which must show on the cloth and on white
#let tint = rgb("#f8f6f0") // a plaque's ground
#let kind-of-book = "A chronicle"

// Titles.
#let display(body) = text(tracking: 0.03em, smallcaps(body))

#let emblem(size, colour) = drawing(size, size, {
  let centre = (size / 2, size / 2)
  disc(centre, size * 0.37, stroke: size / 90 + colour)
  disc(centre, size * 0.34, stroke: size / 220 + colour)
  for at in range(4) {
    leaf(centre, 90deg * at, size / 2, colour)
    leaf(towards(centre, 90deg * at + 45deg, size * 0.09), 90deg * at + 45deg, size * 0.21, colour)
    disc(towards(centre, 90deg * at + 45deg, size * 0.44), size / 60, fill: colour)
  }
})

// As wide as the room that it is given.
#let divider(colour) = between(line(length: 100%, stroke: 0.5pt + colour), drawing(7pt, 7pt, diamond((3.5pt, 3.5pt), 3.5pt, fill: colour)))

// The top left one.
#let corner(size, colour) = drawing(size, size, {
  leaf((size * 0.15, size * 0.15), 135deg, size * 0.8, colour)
  for angle in (97deg, 173deg) { leaf((size * 0.15, size * 0.15), angle, size * 0.6, colour) }
})

// Stands in for a portrait.
#let medallion(size, body) = drawing(size, size, {
  disc((size / 2, size / 2), size * 0.46, stroke: 0.8pt + trim, fill: tint)
  disc((size / 2, size / 2), size * 0.41, stroke: 0.3pt + trim)
  lettered(size * 0.32, text(accent, body))
})

// Drawn on the cloth, inside the border.
#let cover-art(width, height) = none
#let cover-margin = (x: 3cm, y: 3cm)
