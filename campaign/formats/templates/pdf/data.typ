// Every word comes in as JSON data, so nothing that a user typed is ever read as Typst.
#let doc = json(bytes(sys.inputs.document))

#let accent = rgb(doc.accent)
#let faint = luma(90)
#let red = rgb("#9c2a2a")
#let hairline = 0.4pt + luma(185)

#let _cjk = regex("[\\p{Han}\\u{3000}-\\u{31ff}\\u{ff00}-\\u{ffef}]")
#let serif = ("Libertinus Serif", ..json(bytes(sys.inputs.fallbacks)).map(name => (name: name, covers: _cjk)))

// A long document is typeset in parts, each of which counts its own pages from 1.
#let folio(location) = location.page() + doc.first_page - 1

// The links of a part are pointed at their pages when the parts are joined.
#let destination(target) = if target.contains("://") { target } else if doc.whole { label(target) } else {
  "tablebook:" + target
}
