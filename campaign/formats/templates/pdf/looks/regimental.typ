// A regimental history: drab cloth, gilt laurel and a medal ribbon.
#import "../data.typ": accent
#import "../drawing.typ": *

#let cloth = rgb("#2b3520")
#let trim = rgb("#b99f5c")
#let tint = rgb("#f6f5ec")
#let kind-of-book = "A history of the squad"
#let _crimson = rgb("#7d2622")

#let _wreath(size, colour) = {
  let (centre, radius) = ((size / 2, size / 2), size * 0.39)
  for side in (1, -1) {
    path(arc(centre, radius, side * 180deg, side * 36deg), size / 110 + colour)
    path((towards(centre, 180deg, radius), towards(centre, side * 196deg, radius * 1.22)), size / 80 + colour)
    for at in range(9) {
      let angle = 168deg - at * 16deg
      for lean in (-30deg, 32deg) {
        leaf(towards(centre, side * angle, radius), side * (angle - 94deg + lean), size * (0.165 - at * 0.004), colour)
      }
    }
    leaf(towards(centre, side * 37deg, radius), side * -58deg, size * 0.14, colour)
  }
}

#let emblem(size, colour) = drawing(size, size, {
  let centre = (size / 2, size / 2)
  _wreath(size, colour)
  star(centre, size * 0.23, fill: colour)
  for at in range(5) { // one side of each point lies in shade
    shape((centre, towards(centre, 72deg * at, size * 0.23), towards(centre, 72deg * at + 36deg, size * 0.092)), fill: colour.darken(28%))
  }
})

#let _ribbon(width, height) = drawing(width, height, {
  for (share, fill) in ((1, _crimson), (0.76, trim), (0.66, accent), (0.2, rgb("#efe8d0")), (0.08, _crimson)) {
    oblong((width * (1 - share) / 2, 0pt), width * share, height, fill: fill)
  }
})

#let divider(colour) = between(
  stack(spacing: 1.8pt, line(length: 100%, stroke: 0.9pt + colour), line(length: 100%, stroke: 0.3pt + colour)),
  drawing(34pt, 11pt, for (x, radius) in ((4pt, 3.4pt), (17pt, 5.8pt), (30pt, 3.4pt)) { star((x, 6pt), radius, fill: colour) }),
)

#let corner(size, colour) = drawing(size, size, {
  path(((size, 0pt), (size, size), (0pt, size)), size / 40 + colour)
  star((size / 2, size * 0.53), size * 0.34, fill: colour)
})

#let medallion(size, body) = drawing(size, size, {
  _wreath(size, trim)
  lettered(size * 0.27, text(accent, body))
})

// The ribbon from which the emblem hangs.
#let cover-art(width, height) = place(top + center, {
  place(bottom + center, dy: 3pt, rect(width: 3cm, height: 5pt, radius: 2pt, fill: trim))
  _ribbon(2.6cm, 3.2cm)
})
#let cover-margin = (x: 3cm, top: 4.6cm, bottom: 3.4cm)
