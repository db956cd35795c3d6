// The 1920s: black and gold, with sunbursts, stepped corners and a city at night.
#import "../data.typ": serif
#import "../drawing.typ": *

#let cloth = rgb("#15161b")
#let trim = rgb("#c39a45")
#let tint = rgb("#faf5e9")
#let kind-of-book = "The story of the outfit"

#let display(body) = text(0.86em, font: ("New Computer Modern", ..serif), tracking: 0.1em, upper(body))

#let _fan(centre, radius, colour) = {
  for at in range(-6, 7) {
    wedge(centre, radius * 0.36, radius * if calc.even(at) { 1 } else { 0.8 }, 14deg * at - 3.6deg, 14deg * at + 3.6deg, fill: colour)
  }
  shape(arc(centre, radius * 0.2, -90deg, 90deg), fill: colour)
  path(arc(centre, radius * 0.28, -90deg, 90deg), radius / 40 + colour)
}

#let emblem(size, colour) = drawing(size * 1.3, size * 0.8, {
  _fan((size * 0.65, size * 0.65), size * 0.65, colour)
  for (at, share) in (1.3, 0.9, 0.5).enumerate() {
    oblong((size * (1.3 - share) / 2, size * (0.68 + at * 0.048)), size * share, size * 0.02, fill: colour)
  }
})

#let divider(colour) = between(
  stack(spacing: 2pt, ..(0.3pt, 1.1pt, 0.3pt).map(weight => line(length: 100%, stroke: weight + colour))),
  drawing(32pt, 14pt, {
    diamond((16pt, 7pt), 7pt, stroke: 0.6pt + colour)
    for (x, radius) in ((3pt, 3pt), (16pt, 4pt), (29pt, 3pt)) { diamond((x, 7pt), radius, fill: colour) }
  }),
)

#let corner(size, colour) = drawing(size, size, {
  let steps(..points) = points.pos().map(((x, y)) => (x * size, y * size))
  shape(steps((0, 0), (0.75, 0), (0.75, 0.16), (0.38, 0.16), (0.38, 0.38), (0.16, 0.38), (0.16, 0.75), (0, 0.75)), fill: colour)
  path(steps((1.3, 0), (1.3, 0.32), (0.56, 0.32), (0.56, 0.56), (0.32, 0.56), (0.32, 1.3), (0, 1.3)), size / 40 + colour)
})

#let medallion(size, body) = drawing(size, size, {
  let octagon(radius, ..style) = shape(range(8).map(at => towards((size / 2, size / 2), 45deg * at + 22.5deg, radius)), ..style)
  octagon(size * 0.48, fill: cloth)
  octagon(size * 0.42, stroke: 0.6pt + trim)
  lettered(size * 0.32, text(trim, body))
})

// Each tower's place across the page, and its width and height in windows. The nearer ones come later.
#let _towers = (
  (0.13, 5, 13), (0.34, 5, 14), (0.66, 5, 15), (0.87, 5, 12), (0.04, 6, 9), (0.23, 7, 10), (0.42, 5, 8), (0.58, 5, 9),
  (0.77, 7, 11), (0.96, 6, 8), (0.5, 7, 15),
)

#let _tower(middle, ground, wide, high) = {
  let (across, up) = (0.3cm, 0.3cm)
  path(((middle, ground - high * up), (middle, ground - (high + 2 + wide / 2) * up)), 0.8pt + trim)
  for step in (2, 1, 0) {
    let (width, height) = (wide * across * (1 - step * 0.3), (high + step * 1.2) * up)
    oblong((middle - width / 2, ground - height), width, height + 1pt, fill: cloth, stroke: 0.6pt + trim)
  }
  for column in range(1, wide) {
    for floor in range(1, high - 1) {
      let lit = calc.rem(column * column * 3 + floor * floor + column * floor * 5 + high, 7) < 3
      let at = (middle + (column - wide / 2) * across - 1.3pt, ground - (floor + 1) * up)
      oblong(at, 2.6pt, 5pt, fill: if lit { trim } else { cloth.lighten(12%) })
    }
  }
}

#let cover-art(width, height) = {
  let sun = (width / 2, height - 1.6cm)
  for at in range(-11, 12) {
    wedge(sun, 0pt, height * 1.2, 8deg * at - 1.9deg, 8deg * at + 1.9deg, fill: color.mix((cloth, 91%), (trim, 9%)))
  }
  disc(sun, 4.3cm, fill: trim)
  for radius in (4.55cm, 4.75cm) { disc(sun, radius, stroke: 0.5pt + trim) }
  for (place, wide, high) in _towers { _tower(width * place, height, wide, high) }
}
#let cover-margin = (x: 3cm, top: 2.3cm, bottom: 8.6cm)
