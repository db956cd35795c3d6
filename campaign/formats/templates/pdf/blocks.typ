// Each kind of block.
#import "data.typ": *
#import "look.typ": *
#import "pictures.typ": chart, dial, pictures
#import "plaques.typ": plaque
#import "words.typ": *

#let page-level = if doc.book { 2 } else { 1 } // of a page's own title

#let ragged(body) = { set par(justify: false); body }

#let facts(rows) = ragged(block(breakable: rows.len() > 4 or rows.any(row => letters(row.last()) > 300), grid(
  columns: (if rows.any(row => letters(row.first()) > 28) { 32% } else { auto }, 1fr),
  column-gutter: 1.1em,
  row-gutter: 0.7em,
  ..rows.map(((label, value)) => (text(accent, smallcaps(runs(label))), runs(value))).flatten(),
)))

#let _table(it) = {
  let wraps = it.columns.any(column => column.kind == "prose")
  let crowded = it.head.len() > 7
  let width(column) = if column.kind == "prose" { column.share * 1fr } else if wraps or crowded or column.kind == "word" { auto } else { 1fr }
  set text(if crowded { 0.8em } else { 0.9em })
  set par(justify: false, leading: 0.5em)
  block(breakable: it.rows.len() > 6 or wraps, stroke: (bottom: 0.7pt + trim), table(
    columns: it.columns.map(width),
    align: it.columns.map(column => if column.kind == "number" { center } else { left }),
    inset: (x: 0.45em, y: if doc.one_page { 0.33em } else { 0.48em }),
    fill: (_, y) => if y == 0 { tint },
    stroke: (_, y) => (top: if y < 2 { 0.7pt + trim } else { hairline }),
    table.header(..it.head.map(head => text(accent, smallcaps(head)))),
    ..it.rows.map(row => (strong(runs(row.first())), ..row.slice(1).map(runs))).flatten(),
  ))
}

#let tick-box(ticked, size: 0.75em, face: "") = box(width: size, height: size, baseline: 0.08em, stroke: 0.6pt + accent, {
  if face != "" { place(center + horizon, text(size * 0.6, faint, face)) }
  if ticked {
    for (from, to) in ((18%, 82%), (82%, 18%)) { place(line(start: (from, 18%), end: (to, 82%), stroke: (thickness: size / 9, cap: "round"))) }
  }
})

// `inside` sets the blocks of one entry.
#let _list(it, inside) = {
  let sign(at, entry) = {
    if it.start != none [#(it.start + at).] else if entry.checked == none { text(trim)[•] }
    if entry.checked != none { if it.start != none { h(0.4em) }; box(height: 0.65em, tick-box(entry.checked)) }
  }
  set par(spacing: 0.7em)
  block(grid(
    columns: (auto, 1fr), column-gutter: 0.55em, row-gutter: 0.7em, align: (right, left),
    ..it.entries.enumerate().map(((at, entry)) => (sign(at, entry), [#inside(entry.blocks)])).flatten(),
  ))
}

#let _for-the-gm(body) = block(width: 100%, inset: 0.8em, radius: 2pt, stroke: (paint: red, thickness: 0.6pt, dash: "dashed"), {
  block(below: 0.7em, sticky: true, caps(doc.secret, fill: red, size: 0.7em))
  body
})

#let _quoted(body, by, breakable: true) = pad(x: 1.2em, block(
  width: 100%, breakable: breakable, stroke: (left: 1.2pt + trim), inset: (left: 0.9em, y: 0.2em),
  ragged({
    body
    if by != () { block(above: 0.6em, text(0.85em, faint)[— #runs(by)]) }
  }),
))

#let _para(it) = {
  let body = paragraphs(it.lines)
  if it.tone == "secret" { _for-the-gm(body) } else if it.tone == "lead" { ragged(text(1.13em, body)) } else if it.tone == "aside" {
    ragged(text(0.93em, faint, style: "italic", body))
  } else { body }
}

#let _heading(it) = {
  show heading: set block(above: 1.55em, below: 0.8em)
  show heading: set text(accent, weight: "regular", size: (13.5pt, 12pt, 11pt).at(calc.clamp(it.level, 1, 3) - 1))
  let body = if it.level <= 1 { display(runs(it.runs)) } else { text(weight: "semibold", style: "italic", runs(it.runs)) }
  ragged(heading(level: page-level + calc.max(it.level, 1), bookmarked: not doc.book, body))
}

#let shown(it) = {
  let inside(blocks) = blocks.map(shown).join()
  if it.kind == "heading" { _heading(it) }
  else if it.kind == "para" { _para(it) }
  else if it.kind == "quote" {
    _quoted(text(style: "italic", paragraphs(it.lines)), it.by, breakable: it.lines.map(letters).sum(default: 0) > 400 or it.lines.len() > 4)
  }
  else if it.kind == "quotation" { _quoted(inside(it.blocks), it.by) }
  else if it.kind == "secret" { _for-the-gm(inside(it.blocks)) }
  else if it.kind == "items" { ragged(list(marker: text(trim)[•], spacing: 0.7em, ..it.lines.map(runs))) }
  else if it.kind == "list" { ragged(_list(it, inside)) }
  else if it.kind == "code" { ragged(block(width: 100%, inset: 0.8em, fill: tint, raw(it.rows.join("\n"), block: true))) }
  else if it.kind == "rule" { block(width: 100%, spacing: 1.4em, inset: (x: 32%), divider(trim)) }
  else if it.kind == "facts" { facts(it.rows) }
  else if it.kind == "table" { _table(it) }
  else if it.kind == "plaques" { it.plaques.map(plaque).join() }
  else if it.kind == "pictures" { pictures(it) }
  else if it.kind == "dial" { dial(it) }
  else { chart(it) }
}
