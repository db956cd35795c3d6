// How a part, a session, a memorial and a dossier begin, and the running heads that follow them.
#import "blocks.typ": page-level, ragged, shown
#import "data.typ": *
#import "look.typ": *
#import "pictures.typ": abreast, captioned
#import "words.typ": *

#let _side = 3.1cm // a dossier's column for its portrait and its headings

// Everything runs on from what came before, so that no page is left nearly empty, unless less than `room` is left.
#let begin(room, gap, body, flush: true) = {
  if flush { place.flush() }
  block(above: gap, below: 0pt, height: room, breakable: false)
  v(-room)
  block(width: 100%, above: 0pt, below: 1.3em, breakable: false, sticky: true, ragged(body))
}

#let running(title) = [#metadata(title)<running>]

// The title in force at the top of this page, or none where one begins there.
#let running-title() = {
  let next = query(selector(<running>).after(here())).at(0, default: none)
  let earlier = query(selector(<running>).before(here())).at(-1, default: none)
  if next != none and next.location().page() == here().page() and next.location().position().y < 3cm {
    next.value
  } else if earlier != none { earlier.value } else { "" }
}

#let titled(anchor, title, size, level: page-level, shown: none) = {
  show heading: it => block(spacing: 0.85em, text(size, weight: "regular", par(leading: 0.4em, display(if shown == none { title } else { shown }))))
  [#heading(level: level, title)#label(anchor)]
}

#let _subtitle(it, fill: faint) = if it.subtitle != "" { block(spacing: 0.85em, text(fill, emph(it.subtitle))) }

#let _part-title(title) = {
  show heading: it => block(width: 100%, below: 1.7em, fill: cloth, inset: 2.5pt, block(
    width: 100%, stroke: (y: 0.4pt + trim), inset: 7pt,
    align(center, text(11pt, white, weight: "regular", tracking: 0.3em, upper(it.body))),
  ))
  heading(level: 1, title)
}

#let _chapter-head(it) = align(center, {
  if not doc.book and not doc.one_page {
    block(below: 0.9em, emblem(1.5cm, trim))
    block(below: 1.3em, text(12pt, faint, display(doc.name)))
  }
  let numbered = it.title.match(regex("^(Session \\d+): (.+)$"))
  if numbered != none { block(below: 1em, caps(numbered.captures.first(), size: 9pt)) }
  let size = if doc.one_page or it.title.len() > 70 { 17pt } else { 25pt }
  titled(it.anchor, it.title, size, shown: if numbered != none { numbered.captures.last() })
  _subtitle(it)
  block(width: 46%, above: 0.9em, divider(trim))
})

#let _memorial-head(it) = block(fill: cloth, inset: 6pt, framed(size: 18pt, inset: (x: 1.2cm, y: 0.7cm), align(center, {
  set text(white)
  block(below: 1.1em, emblem(2.3cm, trim))
  titled(it.anchor, it.title, 28pt)
  _subtitle(it, fill: trim.lighten(45%))
  if not doc.book { block(above: 1.1em, caps(doc.name, fill: trim)) }
})))

#let _memorial(blocks) = for each in blocks {
  if each.kind == "heading" { align(center, shown(each)) } else { shown(each) }
}

// The portrait stands beside the name and the first words, and each later heading beside what it heads.
#let _dossier(it, lead-in) = {
  set text(10pt)
  set par(leading: 0.55em, spacing: 0.85em)
  let sections = ((none, ()),)
  for each in it.blocks {
    if each.kind == "heading" and each.level == 1 { sections.push((each, ())) } else { sections.last().last().push(each) }
  }
  let row(side, body) = block(spacing: 1.1em, grid(columns: (_side, 1fr), column-gutter: 0.55cm, side, body))
  let first = sections.remove(0).last()
  if first == () and it.portrait != none and sections != () { // or nothing would stand beside the portrait
    let (head, blocks) = sections.remove(0)
    first = (head + (level: 3), ..blocks)
  }
  let maps = if first != () and first.first().kind == "pictures" { first.remove(0).pictures } else { () }
  first = first.map(shown).join()
  if it.continued { lead-in; row(none, first) } else {
    let face = if it.portrait != none { captioned(it.portrait, _side, 4.2cm, size: 8pt) } else {
      align(right, medallion(1.7cm, initials(it.title)))
    }
    let room = if it.portrait != none { 5.4cm } else { 3cm }
    begin(room + if it.opens { 1.5cm } else { 0cm }, if it.opens { 3em } else { 1.7em }, flush: it.opens, {
      lead-in
      if not it.opens { line(length: 100%, stroke: 0.5pt + trim) }
    })
    row(face, {
      ragged({ titled(it.anchor, it.title, 17pt); _subtitle(it) })
      first
    })
  }
  // A map floats, so that the words fill its place where it doesn't fit. It may then need its name.
  for each in maps {
    place(if it.opens { bottom } else { auto }, float: true, clearance: 1.6em, block(width: 100%, {
      align(center, block(below: 0.7em, caps(clipped(it.title, 80))))
      abreast((each,))
    }))
  }
  for (head, blocks) in sections {
    // The empty block keeps a heading from standing alone at the foot of a page.
    block(above: 1.1em, below: 0pt, height: 2.5em, breakable: false)
    v(-2.5em - 1.1em)
    row(align(right, ragged(text(accent, smallcaps(runs(head.runs))))), text(9.5pt, blocks.map(shown).join()))
  }
}

#let leaf(it) = {
  let dossier = doc.book and it.dossier
  let lead-in = {
    running(if dossier { it.part + " · " + it.title } else { it.title })
    if doc.book and it.opens { _part-title(it.part) }
  }
  if dossier { return _dossier(it, lead-in) }
  let memorial = it.printed_as == "memorial"
  if it.continued { lead-in } else if doc.one_page { block(width: 100%, _chapter-head(it)) } else {
    begin(if memorial { 14cm } else { 7.5cm }, 3.4em, lead-in + if memorial { _memorial-head(it) } else { _chapter-head(it) })
  }
  if memorial { _memorial(it.blocks) } else { it.blocks.map(shown).join() }
}
