// Pictures and charts.
#import "data.typ": *
#import "look.typ": trim
#import "words.typ": *

#let drawn(svg, width) = image(bytes(svg), format: "svg", width: width)

// As large as fits, in its own proportions.
#let mounted(it, wide, tall, mount: 2.5pt) = box(stroke: mount / 4 + trim, inset: mount, image(
  it.picture, width: calc.min(wide - 2 * mount, tall * it.width / it.height), alt: it.alt,
))

#let captioned(it, wide, tall, size: 9.5pt) = block(width: 100%, breakable: false, spacing: 1.3em, align(center, {
  set par(justify: false, leading: 0.45em)
  block(below: 0.6em, mounted(it, wide, tall))
  if it.secret { block(spacing: 0.5em, caps(doc.secret, fill: red, size: 7pt)) }
  if it.caption != () { block(spacing: 0.5em, text(size, faint, emph(runs(opening(it.caption, 600))))) }
}))

// One or two, side by side.
#let abreast(pictures) = layout(room => {
  let wide = (room.width - 0.5cm * (pictures.len() - 1)) / pictures.len()
  let tall = (portrait: 5cm, map: 8cm, photograph: 9cm)
  grid(columns: (1fr,) * pictures.len(), column-gutter: 0.5cm, ..pictures.map(it => captioned(it, wide, tall.at(it.role))))
})

// One that floats lets the text fill its place where it doesn't fit.
#let pictures(it) = for pair in it.pictures.chunks(2) {
  if it.floats == "" { block(breakable: false, spacing: 1.2em, abreast(pair)) } else {
    place(if it.floats == "down" { bottom } else { auto }, float: true, clearance: 1.6em, abreast(pair))
  }
}

#let chart(it) = {
  block(width: 100%, above: 1.7em, below: 0.8em, sticky: true, align(center, caps(it.title)))
  for svg in it.svg { block(width: 100%, spacing: 0.6em, align(center, drawn(svg, 12cm))) }
}

#let dial(it) = block(width: 100%, breakable: false, align(center, grid(
  columns: 2, column-gutter: 2.5em, align: left + horizon,
  drawn(it.svg.first(), 4.2cm),
  enum(..it.names.map(((number, name)) => enum.item(int(number), runs(name)))),
)))
