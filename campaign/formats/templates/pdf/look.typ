// The document's look: its own file in looks/, with the plain look for whatever that file leaves out.
#import "data.typ": doc
#import "looks/plain.typ"
#import "looks/" + doc.look + ".typ" as chosen

#let (
  cloth, trim, tint, kind-of-book, display, emblem, divider, corner, medallion, cover-art, cover-margin, ..
) = dictionary(plain) + dictionary(chosen)

// A double border with the look's ornament in each corner.
#let framed(body, colour: trim, fill: none, size: 14pt, inset: 1.2em, height: auto) = block(
  width: 100%, height: height, fill: fill, stroke: size / 16 + colour, inset: size / 5, breakable: false,
  block(width: 100%, height: if height == auto { auto } else { 100% }, stroke: size / 40 + colour, {
    for (side, x) in ((left, 100%), (right, -100%)) {
      for (end, y) in ((top, 100%), (bottom, -100%)) {
        place(side + end, scale(x: x, y: y, corner(size, colour)))
      }
    }
    block(width: 100%, spacing: 0pt, inset: inset, body)
  }),
)
