// The names on a memorial.
#import "data.typ": *
#import "look.typ": *
#import "pictures.typ": mounted
#import "words.typ": *

#let _named(it) = align(center, {
  set block(spacing: 0.65em)
  let sign = if it.sign == () { initials(it.name.map(array.first).join("", default: "")) } else { runs(it.sign) }
  block(below: 0.9em, if it.portrait == none { medallion(1.9cm, sign) } else { mounted(it.portrait, 3cm, 2.7cm) })
  block(text(15pt, display(runs(it.name))))
  if it.subtitle != () { block(text(9.5pt, faint, emph(runs(it.subtitle)))) }
})

#let _told(it) = {
  if it.motto != () { block(below: 1em, text(12.5pt, accent, emph(runs(it.motto)))) }
  set text(9.5pt)
  block(grid(
    columns: (1.9cm, 1fr), column-gutter: 0.7em, row-gutter: 0.8em, align: top,
    ..it.rows.map(((label, value)) => (text(faint, smallcaps(runs(label))), runs(value))).flatten(),
  ))
}

// Only one too long for half a page may break, and it then goes without its frame.
#let plaque(it) = {
  set par(justify: false, leading: 0.45em)
  let body = if it.rows == () and it.motto == () { _named(it) } else {
    grid(columns: (4.7cm, 1fr), column-gutter: 1.2em, align: horizon, _named(it), _told(it))
  }
  let long = letters(it.motto) + it.rows.map(row => letters(row.last()) + 40).sum(default: 0) > 1400
  block(spacing: 0.9em, if long { block(fill: tint, stroke: 0.7pt + trim, inset: 1.1em, body) } else {
    framed(body, fill: tint, size: 10pt, inset: (x: 1.3em, y: 1em))
  })
}
