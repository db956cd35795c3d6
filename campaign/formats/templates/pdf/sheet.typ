// A sheet: one page that lies on the table and is written on.
#import "blocks.typ": shown, tick-box
#import "data.typ": *
#import "look.typ": *
#import "pages.typ": titled
#import "pictures.typ": drawn
#import "words.typ": *

// From the roomiest: the size of type, the height of a ruled row, the most empty rows, the most rows of a list that
// grows, and the most letters of a text.
#let _fits = (
  (10.5pt, 8mm, 6, 20, 900), (10pt, 7mm, 4, 16, 600), (9.5pt, 6.4mm, 3, 12, 400), (9.5pt, 6mm, 2, 10, 300),
  (9pt, 5.6mm, 1, 8, 250), (9pt, 5.4mm, 1, 6, 160), (8.5pt, 5.2mm, 1, 4, 120), (8pt, 5mm, 1, 3, 80),
).map(fit => ("size", "row", "spare", "latest", "letters").zip(fit).to-dict())
#let _rule = 0.45pt + luma(150)

#let _label(body) = text(accent, smallcaps(body))

// In fives, to be counted at a glance.
#let _boxes(boxes, size) = par(leading: 0.3em, boxes.chunks(5).map(five => box(
  five.map(((ticked, face)) => tick-box(ticked, size: size, face: face)).join(h(size * 0.18)),
)).join(h(size * 0.55, weak: true)))

#let _tallies(it, fit) = grid(
  columns: 3, column-gutter: 0.9em, row-gutter: fit.row * 0.3, align: horizon,
  ..it.rows.map(row => (_label(clipped(row.label, 30)), _boxes(row.boxes, fit.row * 0.66), text(0.85em, faint, row.value))).flatten(),
)

#let _cell(cell, fit) = if type(cell) == array { runs(opening(cell, fit.letters)) } else if cell.boxes.len() > 10 {
  cell.value // too many for a cell
} else { _boxes(cell.boxes, if cell.boxes.len() > 5 { 2.5mm } else { 3.4mm }) }

// The first column holds each row open to the height of a written line.
#let _ruled(fit, widths, rows, head: ()) = grid(
  columns: (0pt, ..widths), align: left + horizon,
  inset: (x, _) => if x > 0 { (left: if x > 1 { 0.4em } else { 0pt }, right: 0.4em, y: 0.3em) } else { 0pt },
  stroke: (x, _) => (bottom: _rule, left: if head != () and x > 1 { 0.3pt + luma(200) }),
  ..if head != () { ([], ..head.map(each => text(0.85em, faint, smallcaps(each)))) },
  ..rows.map(row => (block(height: fit.row), ..row)).flatten(),
)

#let _form(it, fit) = {
  let rows = if it.grows { it.rows.rev().slice(0, calc.min(fit.latest, it.rows.len())).rev() } else { it.rows }
  let cells = rows.map(row => row.map(cell => [#_cell(cell, fit)]))
  let widths = (auto, 1fr)
  if it.head == () { cells = cells.map(((label, value)) => (_label(label), value)) } else {
    widths = it.widths.map(share => if share == none { auto } else { share * 1fr })
    if widths.all(width => width == auto) { widths.at(0) = 1fr }
  }
  if it.head == () and fit.row < 7mm and calc.even(cells.len()) { // two to a line, where room is short
    (cells, widths) = (cells.chunks(2).map(array.flatten), widths * 2)
  }
  let spare = calc.min(it.spare, fit.spare + calc.max(0, 2 - rows.len()))
  block(below: 0.5em, _ruled(fit, widths, cells + (([],) * widths.len(),) * spare, head: it.head))
  let left-out = it.earlier + it.rows.len() - rows.len()
  if left-out > 0 { block(above: 0.5em, text(0.8em, faint, emph[The book has #left-out more, from before these.])) }
}

// A box and a line for each segment.
#let _dial(it, fit) = {
  let names = it.names.to-dict()
  let rows = range(1, it.size + 1).map(at => {
    let name = names.at(str(at), default: none)
    (tick-box(name != none, size: fit.row * 0.62, face: str(at)), [#if name != none { runs(opening(name, 32)) }])
  })
  let lists = rows.chunks(calc.ceil(it.size / calc.min(calc.ceil(it.size / 4), 4)))
  grid(
    columns: (auto, ..(1fr,) * lists.len()), column-gutter: 1.2em, align: (horizon, ..(top,) * lists.len()),
    drawn(it.svg.first(), fit.row * 4.2), ..lists.map(list => _ruled(fit, (auto, 1fr), list)),
  )
}

#let _title(body) = block(width: 100%, above: 0pt, below: 0.55em, stroke: (bottom: 0.9pt + trim), inset: (bottom: 0.4em), {
  text(1.15em, accent, display(body))
})

#let _block(it, fit) = {
  if it.kind == "heading" { _title(runs(it.runs)) }
  else if it.kind == "tallies" { _tallies(it, fit) }
  else if it.kind == "form" { _form(it, fit) }
  else if it.kind == "dial" { _dial(it, fit) }
  else if it.kind == "para" { shown(it + (lines: (opening(it.lines.join(((" ", "", ""),)), fit.letters),))) }
  else { shown(it) }
}

#let _head(it, fit) = framed(size: 11pt, fill: tint, inset: (x: 1.6em, y: fit.row * 0.35), grid(
  columns: (auto, 3fr, 2fr), column-gutter: 1.1em, align: (horizon, horizon, right + horizon),
  emblem(fit.row * 2, trim),
  {
    titled(it.anchor, clipped(it.title, 60), if it.title.len() > 24 { 1.5em } else { 2.2em })
    if it.subtitle not in ("", doc.name) { block(spacing: 0.8em, text(faint, emph(clipped(it.subtitle, 80)))) }
  },
  text(accent, display(clipped(doc.name, 60))),
))

// Two sections of tallies stand side by side.
#let _body(it, fit) = {
  set text(fit.size)
  set par(justify: false, leading: 0.4em, spacing: 0.6em)
  set block(spacing: 0.6em)
  let sections = ((),)
  for each in it.blocks { if each.kind == "heading" { sections.push((each,)) } else { sections.last().push(each) } }
  let narrow(section) = section.len() == 2 and section.last().kind == "tallies"
  let bands = ()
  for section in sections.filter(section => section != ()) {
    if bands != () and bands.last().len() == 1 and narrow(section) and narrow(bands.last().first()) {
      bands.last().push(section)
    } else { bands.push((section,)) }
  }
  _head(it, fit)
  for band in bands {
    block(above: fit.row * 0.62, grid(
      columns: (1fr,) * band.len(), column-gutter: 2em, ..band.map(section => section.map(each => _block(each, fit)).join()),
    ))
  }
}

#let _notes(height, fit) = {
  let count = calc.floor((height - fit.row * 0.62 - 2.2 * fit.size) / fit.row)
  set text(fit.size)
  if count > 0 { block(above: fit.row * 0.62, { _title[Notes]; _ruled(fit, (1fr,), (([],),) * count) }) }
}

#let sheet(it) = layout(room => {
  let height(fit) = measure(_body(it, fit), width: room.width).height
  let fit = _fits.find(fit => height(fit) <= room.height)
  block(height: room.height, breakable: false, if fit == none { shrunk(_body(it, _fits.last()), room) } else {
    _body(it, fit)
    _notes(room.height - height(fit), fit)
  })
})
