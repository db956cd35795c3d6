// Text. A line comes as runs, each of which is (words, target, styles).
#import "data.typ": *

#let caps(body, fill: accent, size: 0.78em) = text(size, fill, tracking: 0.09em, weight: "bold", upper(body))

#let _styled(words, styles) = {
  let body = if words == "\n" { linebreak() } else if "code" in styles { raw(words) } else { words }
  if "strong" in styles { body = strong(body) }
  if "emphasis" in styles { body = emph(body) }
  if "struck" in styles { strike(body) } else { body }
}

// A name's mark for the index follows it, since a mark before it could be left on the page before.
#let runs(pieces) = for (words, target, styles) in pieces {
  let piece = _styled(words, styles)
  if target == "" { piece } else if target.contains("://") { link(target, text(accent, piece)) } else {
    if "unlinked" in styles { piece } else { link(destination(target), piece) }
    [#metadata(target)<named>]
  }
}

#let paragraphs(lines) = for each in lines { par(runs(each)) }
#let letters(pieces) = pieces.map(piece => piece.first().len()).sum(default: 0)

#let clipped(words, most) = {
  let all = words.clusters()
  if all.len() <= most { words } else { all.slice(0, most).join("", default: "").replace(regex(" \\S{0,12}$"), "") + "…" }
}

#let opening(pieces, most) = for (words, target, styles) in pieces {
  ((clipped(words, most), target, styles),)
  most -= words.clusters().len()
  if most < 0 { break }
} + ()

#let initials(name) = {
  let firsts = name.matches(regex("(?:^|\\s)[^\\p{L}\\p{N}\\s]*([\\p{L}\\p{N}])")).map(found => upper(found.captures.first()))
  if firsts.len() > 2 { firsts.first() + firsts.last() } else { firsts.join("", default: "") }
}

// Scaled down if it is taller than `room`, as set in a column that much wider.
#let shrunk(body, room) = {
  let set-at(share) = block(width: room.width / share, body)
  let fits(share) = measure(set-at(share)).height * share <= room.height
  let share = (1, 0.94, 0.88, 0.8, 0.7, 0.6, 0.45).find(fits)
  if share == none { share = calc.min(room.height / measure(set-at(0.3)).height, 0.3) }
  if share == 1 { set-at(1) } else { scale(share * 100%, origin: top + left, reflow: true, set-at(share)) }
}
