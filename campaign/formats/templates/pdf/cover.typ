#import "data.typ": *
#import "look.typ": *
#import "pictures.typ": mounted
#import "words.typ": *

#let _words = align(center, {
  let pale = trim.lighten(62%)
  set text(pale)
  set par(justify: false)
  set block(spacing: 0.55cm)
  let (game, ..more) = doc.subtitle
  block(emblem(if doc.cover == none { 6cm } else { 3.3cm }, trim))
  block(above: 0.9cm, text(11pt, trim, tracking: 0.3em, upper(kind-of-book)))
  block(spacing: 0.8cm, text(if doc.name.len() > 40 { 28pt } else { 44pt }, par(leading: 0.36em, display(doc.name))))
  block(width: 60%, divider(trim))
  for each in more { block(text(13pt, emph(each))) }
  if doc.cover != none { block(spacing: 0.9cm, mounted(doc.cover, 12.5cm, 8cm, mount: 5pt)) }
  if doc.players != () {
    block(above: if doc.cover == none { 1.8cm } else { 0.9cm }, below: 0.4cm, text(9pt, trim, tracking: 0.25em)[PLAYED BY])
    block(text(15pt, display(doc.players.join("\u{a0} ·  "))))
  }
  block(above: 0.9cm, text(12pt, trim, emph(game)))
})

#let _ground = pad(1cm, layout(room => {
  place(top + left, dx: 6pt, dy: 6pt, block(width: room.width - 12pt, height: room.height - 12pt, clip: true, {
    cover-art(room.width - 12pt, room.height - 12pt)
  }))
  framed(none, size: 30pt, height: room.height)
}))

#let cover() = page(
  fill: cloth, background: _ground, margin: cover-margin, header: none, footer: none,
  align(horizon, layout(room => shrunk(_words, room))),
)
