// Every word comes in as JSON data, so nothing that a user typed is ever read as Typst.
#let doc = json(bytes(sys.inputs.document))
#let accent = rgb(doc.accent)
#let faint = luma(95)
#let hairline = 0.4pt + luma(195)
#let red = rgb("#9c2a2a")
#let above = if doc.book { 2 } else { 1 } // the levels of heading above a page's own

#let caps(body, fill: accent, size: 0.8em) = text(size, fill, tracking: 0.08em, weight: "bold", upper(body))
// A long document is typeset in parts, and its links are pointed at their pages when the parts are joined.
#let destination(target) = if target.contains("://") { target } else if doc.whole { label(target) } else { "tablebook:" + target }
#let styled(words, styles) = {
  let body = if words == "\n" { linebreak() } else if "code" in styles { raw(words) } else { words }
  if "strong" in styles { body = strong(body) }
  if "emphasis" in styles { body = emph(body) }
  if "struck" in styles { strike(body) } else { body }
}
#let runs(pieces) = for (words, target, styles) in pieces {
  let piece = styled(words, styles)
  if target == "" { piece } else {
    link(destination(target), if target.contains("://") { text(accent, piece) } else { piece })
  }
}
#let paragraphs(lines) = for each in lines { par(runs(each)) }
#let double-rule = stack(spacing: 2pt, line(length: 100%, stroke: 0.9pt + accent), line(length: 100%, stroke: 0.3pt + accent))
#let picture(source, width) = image(bytes(source), format: "svg", width: width)
#let letters(pieces) = pieces.map(piece => piece.at(0).len()).sum(default: 0)

#let facts(rows) = grid(
  columns: (if rows.any(row => letters(row.at(0)) > 28) { 32% } else { auto }, 1fr),
  column-gutter: 1.1em,
  row-gutter: 0.75em,
  ..rows.map(((key, value)) => (strong(runs(key)), runs(value))).flatten(),
)

#let tabled(it) = {
  let wraps = it.columns.any(column => column.kind == "prose")
  set text(if it.head.len() > 7 { 0.82em } else { 0.92em })
  table(
    columns: it.columns.map(column => if column.kind == "prose" { column.share * 1fr } else if wraps or it.head.len() > 7 or column.kind == "word" { auto } else { 1fr }),
    align: it.columns.map(column => if column.kind == "number" { center } else { left }),
    inset: (x: 0.45em, y: if doc.one_page { 0.33em } else { 0.5em }),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + accent } else { hairline }),
    table.header(..it.head.map(head => text(0.9em, faint, weight: "bold", head))),
    ..it.rows.map(row => (strong(runs(row.first())), ..row.slice(1).map(runs))).flatten(),
  )
}

#let plaque(it) = {
  set align(center)
  set block(spacing: 0.7em)
  set par(leading: 0.48em)
  if it.sign != () { block(text(1.6em, accent, runs(it.sign))) }
  block(text(1.55em, tracking: 0.04em, smallcaps(runs(it.name))))
  if it.subtitle != () { block(text(faint, emph(runs(it.subtitle)))) }
  if it.motto != () { block(above: 1.2em, text(1.08em, accent, emph(runs(it.motto)))) }
  if it.rows != () { block(spacing: 1.1em, line(length: 30%, stroke: 0.5pt + accent)) }
  for (key, value) in it.rows {
    block(above: 0.85em, below: 0.45em, sticky: true, text(0.8em, faint, tracking: 0.06em, smallcaps(runs(key))))
    block(above: 0.45em, text(0.86em, runs(value)))
  }
}

// Two to a row. Only a plaque too long for any page may break.
#let plaques(all) = for pair in all.chunks(2) {
  let length(it) = letters(it.motto) + it.rows.map(row => letters(row.at(1)) + 80).sum(default: 0)
  let framed(it) = grid.cell(stroke: 0.7pt + accent, inset: 1.1em, plaque(it))
  block(breakable: pair.any(it => length(it) > 1400), spacing: 1.2em, if pair.len() == 2 {
    grid(columns: (1fr, 1fr), column-gutter: 1.2em, ..pair.map(framed))
  } else {
    grid(columns: (1fr, 4fr, 1fr), [], framed(pair.first()), [])
  })
}

// As large as its kind allows, in its own proportions.
#let attached(it) = block(width: 100%, breakable: false, spacing: 1.4em, align(center, {
  let (wide, tall) = if it.role == "portrait" { (5cm, 6cm) } else { (15cm, 11cm) }
  image(it.picture, width: calc.min(wide, tall * it.width / it.height), alt: it.alt)
  if it.secret { block(above: 0.7em, caps(doc.secret, fill: red, size: 0.7em)) }
  if it.caption != () { block(above: 0.7em, text(0.9em, faint, emph(runs(it.caption)))) }
}))

#let tick-box(checked) = box(width: 0.75em, height: 0.75em, baseline: 0.05em, stroke: 0.6pt + accent, if checked {
  curve(stroke: 1pt + accent, curve.move((0.15em, 0.38em)), curve.line((0.32em, 0.58em)), curve.line((0.62em, 0.15em)))
})

// `inside` sets the blocks of one entry.
#let listed(it, inside) = {
  let sign(at, entry) = {
    if it.start != none [#(it.start + at).] else if entry.checked == none { text(accent)[•] }
    if entry.checked != none { if it.start != none { h(0.4em) }; tick-box(entry.checked) }
  }
  set par(spacing: 0.75em)
  block(grid(
    columns: (auto, 1fr), column-gutter: 0.55em, row-gutter: 0.75em, align: (right, left),
    ..it.entries.enumerate().map(((at, entry)) => (sign(at, entry), [#inside(entry.blocks)])).flatten(),
  ))
}

#let for-the-gm(body) = block(width: 100%, inset: 0.8em, radius: 2pt, stroke: (paint: red, thickness: 0.6pt, dash: "dashed"), {
  block(below: 0.7em, sticky: true, caps(doc.secret, fill: red, size: 0.7em))
  body
})

#let shown(it) = if it.kind == "heading" {
  heading(level: above + it.level, outlined: false, bookmarked: not doc.book, it.text)
} else if it.kind == "para" {
  let body = paragraphs(it.lines)
  if it.tone == "secret" {
    for-the-gm(body)
  } else if it.tone == "lead" { text(1.15em, body) } else if it.tone == "aside" { text(faint, style: "italic", body) } else { body }
} else if it.kind == "quote" {
  block(breakable: it.lines.map(letters).sum(default: 0) > 600 or it.lines.len() > 6, stroke: (left: 1.8pt + accent), inset: (left: 1em, y: 0.3em), {
    text(style: "italic", paragraphs(it.lines))
    if it.by != () { block(above: 0.7em, text(0.9em, faint)[— #runs(it.by)]) }
  })
} else if it.kind == "items" {
  list(marker: text(accent)[•], spacing: 0.8em, ..it.lines.map(runs))
} else if it.kind == "list" {
  block(listed(it, blocks => blocks.map(shown).join()))
} else if it.kind == "quotation" {
  block(width: 100%, stroke: (left: 1.8pt + accent), inset: (left: 1em, y: 0.3em), {
    it.blocks.map(shown).join()
    if it.by != () { block(above: 0.7em, text(0.9em, faint)[— #runs(it.by)]) }
  })
} else if it.kind == "secret" {
  for-the-gm(it.blocks.map(shown).join())
} else if it.kind == "code" {
  block(width: 100%, inset: 0.7em, stroke: hairline, raw(it.rows.join("\n"), block: true))
} else if it.kind == "rule" {
  block(width: 100%, spacing: 1.6em, align(center, line(length: 30%, stroke: 0.5pt + accent)))
} else if it.kind == "facts" {
  facts(it.rows)
} else if it.kind == "table" {
  block(breakable: it.rows.len() > 8 or it.columns.any(column => column.kind == "prose"), tabled(it))
} else if it.kind == "plaques" {
  plaques(it.plaques)
} else if it.kind == "picture" {
  attached(it)
} else if it.kind == "dial" {
  let names = enum(..it.names.map(((number, name)) => enum.item(int(number), runs(name))))
  block(width: 100%, breakable: it.names.len() > 30, align(center, grid(
    columns: 2, column-gutter: 2.5em, align: left + horizon, picture(it.svg.first(), 4.8cm), names,
  )))
} else {
  block(above: 1.8em, sticky: true, caps(it.title))
  for source in it.svg { block(width: 100%, picture(source, 13.5cm)) }
}

#let leaf(it) = {
  if not it.continued { block(width: 100%, above: 2.6em, below: 1.4em, sticky: true, breakable: false, {
    set block(spacing: 0.8em)
    if not doc.book and not doc.one_page { block(caps(doc.name)) }
    show heading: set text(if doc.book and it.dossier or doc.one_page { 17pt } else { 24pt }, black, weight: "regular")
    show heading: set block(spacing: 10pt)
    [#heading(level: above, it.title)#label(it.anchor)]
    if it.subtitle != "" { block(text(faint, emph(it.subtitle))) }
    if doc.book and it.dossier { line(length: 100%, stroke: 0.6pt + accent) } else { double-rule }
  }) }
  show heading: set text(accent)
  show heading: set block(above: 1.5em, below: 0.8em)
  show heading.where(level: above + 1): set text(if it.dossier { 11.5pt } else { 13pt })
  for each in it.blocks { shown(each) }
}

#set document(title: doc.title, date: none)
#let cjk = regex("[\\p{Han}\\u{3000}-\\u{31ff}\\u{ff00}-\\u{ffef}]")
#let fallbacks = json(bytes(sys.inputs.fallbacks)).map(name => (name: name, covers: cjk))
#set text(font: ("Libertinus Serif", ..fallbacks), size: 11pt, lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 1.05em)
#set page(
  paper: doc.paper,
  margin: if doc.one_page { 1.2cm } else { (x: 2.5cm, top: 2.3cm, bottom: 2.5cm) },
  footer: if not doc.one_page { context text(8.5pt, faint, grid(columns: (1fr, auto), column-gutter: 2em, doc.name, str(here().page() + doc.first_page - 1))) },
)

// Each number has the same room, so that the contents are as long before the numbers are known as after.
#let joined-contents() = for part in doc.contents {
  block(above: 1.5em, below: 0.62em, sticky: true, link(destination(part.pages.first().anchor), caps(part.title)))
  for it in part.pages {
    block(spacing: 0.62em, link(destination(it.anchor), {
      it.title + " "
      box(width: 1fr, align(right, line(length: 100%, stroke: (thickness: 0.8pt, dash: "loosely-dotted"))))
      sym.wj + box(width: 2.6em, align(right, str(doc.numbers.at(it.anchor, default: 0))))
    }))
  }
}

#if doc.front {
  page(footer: none, align(center, {
    v(1fr)
    double-rule
    block(inset: (y: 1.4cm), {
      par(leading: 0.4em, text(34pt, doc.name))
      for each in doc.subtitle { block(spacing: 0.9em, text(13pt, faint, emph(each))) }
    })
    double-rule
    v(1.6fr)
    text(9pt, faint, doc.credit)
  }))
  block(below: 1.2em, text(24pt)[Contents])
  double-rule
  show outline.entry.where(level: 1): it => block(above: 1.5em, sticky: true, link(it.element.location(), caps(it.body())))
  let entries = doc.at("contents", default: doc.parts).map(part => part.pages.len() + 2).sum(default: 0)
  columns(if entries > 49 { 2 } else { 1 }, if doc.whole { outline(title: none, depth: 2, indent: 0pt) } else { joined-contents() })
}

#for part in doc.parts {
  if doc.book and part.pages.first().opens {
    // Dossiers run on, so that a short one doesn't take a page to itself.
    if part == doc.parts.find(each => each.pages.first().dossier) or not part.pages.first().dossier { pagebreak(weak: true) }
    show heading: it => block(above: 3em, sticky: true, caps(it.body, size: 10pt))
    heading(level: 1, part.title)
  }
  for (at, it) in part.pages.enumerate() {
    if not (doc.book and (it.dossier or at == 0)) { pagebreak(weak: true) }
    if doc.one_page {
      layout(room => {
        let sized(quarters) = block(width: room.width, text(quarters * 0.25pt, { set par(leading: 0.45em); leaf(it) }))
        sized(range(42, 16, step: -1).find(each => measure(sized(each)).height <= room.height - 22pt))
      })
    } else { leaf(it) }
  }
}

#if not doc.book and doc.last { place(bottom, dy: if doc.one_page { 0pt } else { 14pt }, text(7.5pt, faint, doc.credit)) }
