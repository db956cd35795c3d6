// Shapes for the looks. Points are (x, y) from the top left corner, and angles run clockwise from straight up.
#let drawing(width, height, body) = box(width: width, height: height, body)
#let towards((x, y), angle, distance) = (x + distance * calc.sin(angle), y - distance * calc.cos(angle))

#let shape(points, ..style) = place(top + left, polygon(..style, ..points))
#let path(points, stroke) = place(top + left, curve(stroke: stroke, curve.move(points.first()), ..points.slice(1).map(curve.line)))
#let oblong((x, y), width, height, ..style) = place(top + left, dx: x, dy: y, rect(width: width, height: height, ..style))
#let disc((x, y), radius, ..style) = place(top + left, dx: x - radius, dy: y - radius, circle(radius: radius, ..style))
#let arc(centre, radius, from, to) = range(33).map(step => towards(centre, from + (to - from) * step / 32, radius))
#let wedge(centre, near, far, from, to, ..style) = shape(
  ((near, from), (far, from), (far, to), (near, to)).map(((distance, angle)) => towards(centre, angle, distance)),
  ..style,
)

#let star(centre, radius, points: 5, waist: 0.4, ..style) = shape(
  range(2 * points).map(at => towards(centre, 180deg * at / points, if calc.even(at) { radius } else { radius * waist })),
  ..style,
)
#let diamond(centre, radius, ..style) = shape(range(4).map(at => towards(centre, 90deg * at, radius)), ..style)

#let leaf(stem, angle, length, fill) = place(top + left, curve(
  fill: fill,
  curve.move(stem),
  curve.quad(towards(stem, angle - 36deg, length * 0.56), towards(stem, angle, length)),
  curve.quad(towards(stem, angle + 36deg, length * 0.56), stem),
))

// An ornament, with `rule` running out from it on each side.
#let between(rule, ornament) = grid(columns: (1fr, auto, 1fr), column-gutter: 7pt, align: horizon, rule, ornament, rule)
#let lettered(size, body) = place(center + horizon, text(size, top-edge: "bounds", bottom-edge: "bounds", body))
