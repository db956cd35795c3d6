// A book, a recap or a set of sheets. Of a long book, this sets one part at a time.
#import "contents.typ": colophon, contents, index, mentions
#import "cover.typ": cover
#import "data.typ": *
#import "look.typ": *
#import "pages.typ": leaf, running-title
#import "sheet.typ": sheet
#import "words.typ": *

#let credit = align(center, text(7.5pt, faint, doc.credit))

#let running-head = context if folio(here()) > 1 {
  set text(8.5pt, faint)
  set par(justify: false)
  let sides = (display(clipped(doc.name, 36)), emph(clipped(running-title(), 56)))
  if doc.book and calc.even(folio(here())) { sides = sides.rev() }
  block(stroke: (bottom: 0.4pt + trim), inset: (bottom: 5pt), grid(columns: (1fr, auto), ..sides))
}

#let running-foot = context {
  let dash = box(baseline: -0.3em, line(length: 1.4em, stroke: 0.5pt + trim))
  if not doc.book and doc.last and here().page() == counter(page).final().first() { place(top + center, dy: 16pt, credit) }
  align(center, text(9.5pt, accent)[#dash #folio(here()) #dash])
}

#set document(title: doc.title, date: none)
#set text(font: serif, size: 11pt, lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 1em, justify: true)
#set page(
  paper: doc.paper,
  binding: if calc.odd(doc.first_page) { left } else { right }, // a part may begin on a left-hand page
  margin: if doc.book { (inside: 3.1cm, outside: 2.5cm, top: 2.6cm, bottom: 2.4cm) } else { (x: 2.8cm, y: 2.4cm) },
  header: running-head,
  footer: running-foot,
)

#if doc.front { cover(); contents() }

#for it in doc.pages {
  if it.printed_as == "sheet" or doc.one_page {
    page(margin: 1.3cm, header: none, footer: credit, if not doc.one_page { sheet(it) } else {
      layout(room => {
        let sized(quarters) = block(width: room.width, text(quarters * 0.25pt, { set par(leading: 0.45em); leaf(it) }))
        sized(range(42, 16, step: -1).find(each => measure(sized(each)).height <= room.height))
      })
    })
  } else {
    if not doc.book { pagebreak(weak: true) }
    leaf(it)
  }
}

#if doc.index != none { index(doc.index) }
#if doc.book and doc.last { colophon() }

// The index of a book in parts is made from these.
#if not doc.whole { place(context [#metadata(mentions())<mentions>]) }
