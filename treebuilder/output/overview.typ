// An Overview. All text comes in as JSON, so none of it is ever read as markup.
// No type is under 9 pt, which is still 8 pt if a printer shrinks the page to fit Letter paper.
#let report = json(bytes(sys.inputs.sheet))
#let (faint, rule, green, red) = (luma(85), luma(205), rgb("#27753a"), rgb("#b3261e"))
#let (sooner, level, later) = (rgb("#17508a"), luma(228), rgb("#e59a3c"))
#let small = 9pt

#set document(title: report.title)
#let span = calc.max(0, ..report.sections.map(section => section.span)) // In letters.
#set page(paper: "a4", flipped: span > 115, margin: (x: 17mm, y: 18mm), footer: context {
  if counter(page).final().first() > 1 { align(right, text(small, faint, counter(page).display())) }
})
#set text(10.5pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), number-width: "tabular")
#show heading: set block(above: 18pt, below: 8pt)
#show heading.where(level: 1): set text(21pt)
#show heading.where(level: 2): set text(13pt)
#show regex("[^ ]{24,}"): long => long.text.clusters().map(box).join() // So that it can wrap.

#let note(words) = block(above: 6pt, text(small, faint, words))

#let facts(lines) = grid(
  columns: (auto, 1fr), column-gutter: 9pt, row-gutter: 5pt,
  ..lines.map(((label, fact)) => (text(faint, label), fact)).flatten(),
)

// Wins, ties and losses, as dark, light and middle parts of one bar.
#let split(counts) = stack(dir: ltr, ..counts.zip((sooner, level, later)).map(((count, fill)) => {
  rect(width: count / counts.sum() * 100%, height: 8pt, fill: fill)
}))

// A bar of lost games is hollow, so that it differs in black and white too.
#let histogram(label, bars) = block(breakable: false, {
  if label != "" { block(below: 6pt, strong(label)) }
  set text(small)
  grid(
    columns: (auto, 10mm, 1fr), column-gutter: 5pt, row-gutter: 3pt, align: horizon + right,
    ..bars.map(bar => (text(faint, bar.name), bar.text, align(left, rect(
      width: bar.size * 97% + if bar.weight > 0 { 1pt } else { 0pt }, height: 8pt,
      fill: if bar.is_won { green } else { red.lighten(85%) },
      stroke: if not bar.is_won and bar.weight > 0 { 0.6pt + red },
    )))).flatten(),
  )
})

#let tile((letter, colour)) = box(
  width: 13pt, height: 13pt, radius: 1.3pt, fill: rgb(report.palette.at(colour).fill),
  align(center + horizon, text(
    small, rgb(report.palette.at(colour).ink), font: "DejaVu Sans Mono", weight: "bold", letter,
  )),
)

#let board(moves) = stack(
  spacing: 1pt, ..moves.map(row => stack(dir: ltr, spacing: 1pt, ..row.map(tile))),
)

#let games(name, played) = block(breakable: false, {
  block(below: 6pt, strong(name))
  grid(
    columns: (1fr,) * played.len(), column-gutter: 6pt, row-gutter: 4pt,
    ..played.map(((caption, _)) => align(bottom, text(small, faint, caption))),
    ..played.map(((_, moves)) => board(moves)),
  )
})

#let listing(section) = {
  let (columns, splits, moves) = (section.columns, section.splits, section.moves)
  let cell(x, row) = {
    let words = columns.at(x).cells.at(row)
    if x == 0 and moves.len() > 0 { board(moves.at(row)) }
    else if row in columns.at(x).best { text(green, weight: "bold", words) } else { words }
  }
  let last(content) = if splits.len() > 0 { (content(),) } else { () }
  let is_number(x) = x < columns.len() and columns.at(x).is_number
  let is_tight = section.span > 85
  // The first column of words takes what room is left.
  let widest = columns.position(column => not column.is_number)
  set text(small) if is_tight
  table(
    columns: (..range(columns.len()).map(x => if x == widest and not is_tight { 1fr } else { auto }), ..last(() => 52mm)),
    align: (x, y) => if y == 0 { bottom } else { horizon } + if is_number(x) { right } else { left },
    inset: (x, _) => (left: if x == 0 { 0pt } else if is_tight { 7pt } else { 11pt }, right: 0pt, y: 4.5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + faint } else { 0.4pt + rule }),
    table.header(..columns.map(column => text(small, faint, column.heading)), ..last(() => [])),
    ..range(section.names.len()).map(row => (
      ..range(columns.len()).map(x => cell(x, row)), ..last(() => split(splits.at(row))),
    )).flatten(),
  )
}

#let across(count, names, items, draw) = grid(
  columns: (1fr,) * count, column-gutter: 14pt, row-gutter: 12pt,
  ..names.zip(items).map(pair => draw(..pair)),
)

= #report.title
#board(report.moves)
#block(above: 12pt, facts(report.facts))
#if report.verdict != "" {
  block(
    width: 100%, above: 13pt, below: 10pt, inset: 9pt, fill: green.lighten(91%),
    stroke: (left: 2.5pt + green), text(12pt, weight: "bold", report.verdict),
  )
}

#for section in report.sections {
  let is_long = section.names.len() > 6 or section.games.len() > 0
  block(width: 100%, above: if section.heading == "" { 10pt } else { 18pt }, breakable: is_long, {
    if section.heading != "" { heading(level: 2, section.heading) }
    if section.facts.len() > 0 { facts(section.facts) }
    if section.plots.len() > 0 {
      across(2, section.plot_notes, section.plots, (alt, svg) => image(bytes(svg), alt: alt, width: 100%))
    }
    if section.bars.len() > 0 {
      across(if section.bars.len() in (1, 2, 4) { 2 } else { 3 }, section.names, section.bars, histogram)
    } else if section.games.len() > 0 {
      let played = section.games.first()
      let tiles = played.len() * played.first().last().first().len()
      across(calc.clamp(calc.quo(32, tiles), 1, 4), section.names, section.games, games)
    } else if section.columns.len() > 0 {
      listing(section)
    }
    if section.note != "" { note(section.note) }
  })
}
