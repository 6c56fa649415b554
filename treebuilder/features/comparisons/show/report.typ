// A comparison. All text comes in as JSON, so none of it is ever read as markup.
// No type is under 9 pt, which is still 8 pt if a printer shrinks the page to fit Letter paper.
#let report = json(bytes(sys.inputs.sheet))
#let (faint, rule, green, red) = (luma(85), luma(205), rgb("#27753a"), rgb("#b3261e"))
#let (sooner, level, later) = (rgb("#17508a"), luma(228), rgb("#e59a3c"))
#let small = 9pt

#set document(title: report.title)
#set page(paper: "a4", margin: (x: 17mm, y: 18mm), footer: context {
  if counter(page).final().first() > 1 { align(right, text(small, faint, counter(page).display())) }
})
#set text(10.5pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), number-width: "tabular")
#show heading: set block(above: 18pt, below: 8pt)
#show heading.where(level: 1): set text(21pt)
#show heading.where(level: 2): set text(13pt)
#show regex("[^ ]{24,}"): long => long.text.clusters().map(box).join() // So that it can wrap.

#let note(words) = block(above: 6pt, text(small, faint, words))

#let facts(lines) = grid(
  columns: (15mm, 1fr), row-gutter: 5pt,
  ..lines.map(((label, fact)) => (text(faint, label), fact)).flatten(),
)

// `drawings`, if given, fill a last column.
#let listing(columns, drawings: none) = {
  let cell(column, row) = {
    let words = column.cells.at(row)
    if row in column.best { text(green, weight: "bold", words) } else { words }
  }
  let last(content) = if drawings == none { () } else { (content,) }
  let widths = columns.map(column => auto)
  table(
    columns: if drawings == none { (1fr, ..widths.slice(1)) } else { (1fr, ..widths.slice(1), 52mm) },
    align: (x, _) => horizon + if columns.at(x, default: columns.first()).is_number { right } else { left },
    inset: (x, _) => (left: if x == 0 { 0pt } else { 11pt }, right: 0pt, y: 4.5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + faint } else { 0.4pt + rule }),
    table.header(..columns.map(column => text(small, faint, column.heading)), ..last[]),
    ..range(columns.first().cells.len()).map(row => (
      ..columns.map(column => cell(column, row)),
      ..if drawings != none { last(drawings.at(row)) },
    )).flatten(),
  )
}

// Wins, ties and losses, as dark, light and middle parts of one bar.
#let split(counts) = stack(dir: ltr, ..counts.zip((sooner, level, later)).map(((count, fill)) => {
  rect(width: count / counts.sum() * 100%, height: 8pt, fill: fill)
}))

// A bar of lost games is hollow, so that it differs in black and white too.
#let histogram(label, bars) = block(breakable: false, {
  block(below: 6pt, strong(label))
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

#let games(gap) = block(breakable: false, {
  block(below: 6pt, strong(gap.answer))
  grid(
    columns: (1fr, 1fr), column-gutter: 6pt, row-gutter: 4pt,
    ..gap.games.map(game => align(bottom, text(small, faint, game.caption))),
    ..gap.games.map(game => stack(
      spacing: 1pt, ..game.rows.map(row => stack(dir: ltr, spacing: 1pt, ..row.map(tile))),
    )),
  )
})

#let across(count, cells) = grid(
  columns: (1fr,) * count, column-gutter: 14pt, row-gutter: 12pt, ..cells,
)

= #report.title
#block(above: 12pt, facts(report.setting))
#block(
  width: 100%, above: 13pt, below: 10pt, inset: 9pt, fill: green.lighten(91%),
  stroke: (left: 2.5pt + green), text(12pt, weight: "bold", report.verdict),
)
#listing(report.scores)
#note(report.notes.scores)

#if report.differences != none [
  == #report.titles.differences
  #listing(report.differences, drawings: report.splits.slice(1).map(split))
  #note(report.notes.differences)
]

== #report.titles.histograms
#across(
  if report.labels.len() in (1, 2, 4) { 2 } else { 3 },
  report.labels.zip(report.histograms).map(pair => histogram(..pair)),
)

#if report.gaps.len() > 0 [
  == #report.titles.gaps
  #let letters = report.gaps.first().games.first().rows.first().len()
  #across(if letters <= 5 { 3 } else if letters <= 8 { 2 } else { 1 }, report.gaps.map(games))
]

#if report.forks != none {
  block(above: 18pt, breakable: false)[
    == #report.titles.forks
    #listing(report.forks)
    #note(report.notes.forks)
  ]
}

#for (label, lines) in report.labels.zip(report.details) {
  if lines.len() > 0 { block(above: 18pt, breakable: false, heading(level: 2, label) + facts(lines)) }
}
