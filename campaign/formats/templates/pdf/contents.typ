// The contents and the index of names. Typst finds the page numbers of a whole book, and is given those of one in parts.
#import "data.typ": *
#import "look.typ": *
#import "pages.typ": begin, running, titled
#import "words.typ": *

#let _head(anchor, title) = align(center, {
  running(title)
  titled(anchor, title, 25pt, level: 1)
  block(width: 46%, above: 1em, divider(trim))
})

// Typst fills each column before the next, so a short list is shared out here.
#let _in-columns(count, entries) = if entries.len() > 30 * count { columns(count, gutter: 1.6em, entries.join()) } else {
  layout(room => {
    let heights = entries.map(entry => measure(entry, width: room.width / count - 12pt).height + 6pt)
    let (shared, used, total) = (((),) * count, 0pt, heights.sum())
    if total / count > room.height * 0.7 { return columns(count, gutter: 1.6em, entries.join()) }
    for (entry, height) in entries.zip(heights) {
      shared.at(calc.floor((used + 1pt) / total * count)).push(entry)
      used += height
    }
    block(breakable: false, grid(columns: (1fr,) * count, column-gutter: 1.6em, ..shared.map(column => [#column.join()])))
  })
}

#let _page-of(anchor) = if doc.whole { locate(label(anchor)).page() } else { doc.numbers.at(anchor, default: 0) }

// Each number has the same room, so that the contents are as long before the numbers are known as after.
#let _line(title, anchor) = block(spacing: 0.72em, breakable: false, link(destination(anchor), {
  title + " "
  box(width: 1fr, align(right, line(length: 100%, stroke: (paint: trim, thickness: 0.8pt, dash: "loosely-dotted"))))
  sym.wj + box(width: 2.1em, align(right, context str(_page-of(anchor))))
}))

#let contents() = {
  set par(justify: false)
  block(width: 100%, below: 2em, { align(center, block(below: 1.2em, emblem(1.6cm, trim))); _head("contents", "Contents") })
  for part in doc.contents {
    block(above: 1.6em, below: 0.8em, sticky: true, link(destination(part.pages.first().anchor), caps(part.title)))
    let lines = part.pages.map(it => _line(it.title, it.anchor))
    if part.pages.first().dossier { _in-columns(2, lines) } else { lines.join() }
  }
  if doc.indexed { block(above: 1.6em, _line(caps("Index of names"), "index")) }
  place(bottom + center, float: true, text(8.5pt, faint, doc.credit))
  pagebreak(weak: true)
}

// The pages on which each name stands, by the anchor of its dossier.
#let mentions() = {
  let found = (:)
  for mark in query(<named>) { found.insert(mark.value, found.at(mark.value, default: ()) + (folio(mark.location()),)) }
  found.pairs().map(((anchor, pages)) => (anchor, pages.dedup())).to-dict()
}

#let _numbers(pages, own) = {
  let linked(page) = link(if doc.whole { (page: page, x: 0pt, y: 0pt) } else { destination(str(page)) }, str(page))
  let spans = ()
  for page in (..pages, own).dedup().sorted() {
    if spans != () and spans.last().last() == page - 1 and own not in (page, page - 1) { spans.last().last() = page } else {
      spans.push((page, page))
    }
  }
  spans.map(((first, last)) => if first == own { strong(linked(own)) } else if first == last { linked(first) } else {
    box[#linked(first)–#linked(last)]
  }).join(", ")
}

#let index(it) = {
  if it.continued { running("Index of names") } else {
    begin(7cm, 3.4em, {
      _head("index", "Index of names")
      align(center, text(9pt, faint, emph[A number in bold is the page of the dossier.]))
    })
  }
  set text(9.5pt)
  set par(justify: false, leading: 0.5em, hanging-indent: 1em)
  context {
    let found = if doc.whole { mentions() }
    _in-columns(3, it.names.map(name => block(spacing: 0.6em, breakable: not doc.whole, {
      if name.letter != "" { block(inset: (top: 0.5em), below: 0.6em, sticky: true, text(12pt, accent, display(name.letter))) }
      let pages = if doc.whole { found.at(name.anchor, default: ()) } else { name.pages }
      let note = if name.note != "" { text(faint, emph(" (" + name.note + ")")) }
      par[#name.title#note, #_numbers(pages, _page-of(name.anchor))]
    })))
  }
}

#let colophon() = block(width: 100%, above: 2.4em, breakable: false, align(center, {
  block(below: 0.9em, emblem(1.2cm, trim))
  text(8.5pt, faint, doc.credit)
}))
