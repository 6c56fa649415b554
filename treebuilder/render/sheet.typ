// The cheat sheet. All text comes in as JSON, so none of it is ever read as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let mono = "DejaVu Sans Mono"
#let faint = luma(95)

// Light, middle and dark, so that the colours can be told apart in black and white.
#let tile-colours = (
  B: (fill: luma(240), ink: luma(125)),
  Y: (fill: rgb("#f0bc28"), ink: black),
  G: (fill: rgb("#27753a"), ink: white),
)

// A row is measured in units of its own height.
#let most(measure) = calc.max(..sheet.rows.map(measure))
#let letters = sheet.rows.first().guess.len()
#let move-width = letters * 0.88 + if most(row => row.moves.len()) > 1 { 0.55 } else { 0.3 }
#let tiles-width = most(row => row.moves.len()) * move-width
#let letter-width = if sheet.rows.any(row => row.guess.any(c => str.to-unicode(c) > 0x2e80)) {
  0.72 // East Asian characters are square.
} else { 0.43 }
#let word-width = calc.max(letters, 4) * letter-width + 0.1
#let count-width = most(row => row.left.len()) * 0.32 + 0.25
#let row-width = tiles-width + word-width + 0.4 + count-width
#let gutter = 0.9

#let tile(unit, letter, colour) = {
  let (fill, ink) = tile-colours.at(colour)
  box(width: 0.88 * unit, box(
    width: 0.8 * unit, height: 0.8 * unit, radius: 0.1 * unit, fill: fill,
    align(center + horizon, text(0.52 * unit, ink, weight: "bold", letter)),
  ))
}

#let entry(unit, pitch, row) = {
  set text(font: mono)
  let tiles = row.moves.map(move => box(
    width: move-width * unit, move.map(pair => tile(unit, ..pair)).join(),
  ))
  grid(
    columns: (tiles-width, word-width, 0.4, count-width).map(width => width * unit),
    rows: pitch,
    align: (left + horizon, left + horizon, left + horizon, right + horizon),
    tiles.join(),
    ..if row.is_won { (text(0.6 * unit, faint, "won!"),) } else {
      (
        text(0.7 * unit, weight: "bold", row.guess.join()),
        text(0.6 * unit, row.mark),
        text(0.52 * unit, faint, row.left),
      )
    },
  )
}

// Rows run down the columns, with a rule wherever the first two colours change.
#let draw(rows, count, unit, height) = {
  let per-column = calc.ceil(rows.len() / count)
  let pitch = calc.min(1.25 * unit, height / per-column)
  let column(rows) = stack(..rows.enumerate().map(((i, row)) => block(
    stroke: if row.starts_group and i > 0 { (top: 0.6pt + luma(60)) },
    entry(unit, pitch, row),
  )))
  let columns = rows.chunks(per-column).map(column)
  stack(dir: ltr, spacing: if columns.len() == count { 1fr } else { gutter * unit }, ..columns)
}

#let header = {
  text(20pt, weight: "bold", sheet.title)
  block(above: 7pt, below: 0pt, text(10pt, sheet.legend))
}

#let footer = {
  set text(8.5pt)
  set par(leading: 3.5pt)
  let won = sheet.distribution.map(((guess, games)) => [guess #guess: #games]).join("  ·  ")
  let missing = "If your colours are not here, check them; if they are right, the answer is not on this list."
  line(length: 100%, stroke: 0.4pt + faint)
  block(above: 5pt, grid(
    columns: 2, column-gutter: 7pt, row-gutter: 4pt,
    ..(..sheet.facts, ("Won on", won), ("No row?", missing))
      .map(((label, fact)) => (strong(label), fact))
      .flatten(),
  ))
}

#set document(title: sheet.title)
#set page(paper: "a4", margin: (x: 12mm, y: 12mm))
#set text(font: ("Libertinus Serif", mono), hyphenate: false)
#set block(spacing: 0pt)

#context {
  let (width, gap) = (page.width - 24mm, 4mm)
  let height = page.height - 24mm - 2 * gap - 1mm
  for part in (header, footer) { height -= measure(block(part), width: width).height }

  // Take the number of columns that gives the tallest rows. If those would be too small to read,
  // keep a readable size and go on to further pages.
  let unit-across(count) = width / (count * row-width + (count - 1) * gutter)
  let unit-for(count) = calc.min(
    8mm, unit-across(count), height / calc.ceil(sheet.rows.len() / count),
  )
  let count = range(1, 9).sorted(key: count => -unit-for(count)).first()
  let (unit, per-page) = (unit-for(count), sheet.rows.len())
  if unit < 3.2mm {
    count = calc.max(1, ..range(1, 9).filter(count => unit-across(count) >= 3.6mm))
    unit = calc.min(4.5mm, unit-across(count))
    per-page = count * calc.floor(height / unit)
  }

  sheet.rows.chunks(per-page).map(rows => {
    block(header)
    v(gap)
    draw(rows, count, unit, height)
    v(1fr)
    block(footer)
  }).join(pagebreak())
}
