// The cheat sheet. All text comes in as JSON, so none of it is ever read as markup.
// A row is measured in units of its own height; layout.py gives the widths.
#let sheet = json(bytes(sys.inputs.sheet))
#let measures = sheet.measures
#let (mono, faint) = ("DejaVu Sans Mono", luma(85))
#let (margin, gap) = (sheet.margin * 1mm, 3.5mm)
#let (paper-width, paper-height) = sheet.paper.map(side => side * 1mm)
#let (width, height) = (paper-width - 2 * margin, paper-height - 2 * margin)
#let sections = sheet.rows.filter(row => row.later.len() > 0)

// `colours` is one of B, Y and G; on a card it may be YG (not grey) or BYG (any).
#let tile(unit, letter, colours) = {
  let fill-of(colour) = rgb(sheet.palette.at(colour).fill)
  let (fill, ink, stroke) = if colours.len() == 1 {
    (fill-of(colours), rgb(sheet.palette.at(colours).ink), none)
  } else if colours.len() == 2 {
    (fill-of("Y"), black, 0.11 * unit + fill-of("G"))
  } else {
    (none, luma(170), (paint: luma(170), thickness: 0.4pt, dash: "dotted"))
  }
  let edge = if colours.len() == 2 { 0.055 * unit } else { 0pt }
  box(width: measures.tile * unit, align(left, box(
    width: 0.8 * unit, height: 0.8 * unit, radius: 0.1 * unit, outset: -edge,
    fill: fill, stroke: stroke,
    align(center + horizon, text(0.58 * unit, ink, font: mono, weight: "bold", letter)),
  )))
}
#let tiles(unit, move) = move.map(pair => tile(unit, ..pair)).join()

// The parts that every kind of sheet has.

#let key = stack(dir: ltr, spacing: 5pt, ..sheet.colour_names.pairs().map(((colour, name)) => {
  let (fill, ink) = sheet.palette.at(colour)
  box(fill: rgb(fill), radius: 1.5pt, inset: 3pt, text(7pt, rgb(ink), font: mono, name))
}))

#let header(size) = {
  grid(
    columns: (1fr, auto), column-gutter: 8pt, align: (left + bottom, right + bottom),
    text(size, weight: "bold", sheet.title), if sheet.card.len() == 0 { key },
  )
  block(above: 7pt, par(leading: 4pt, text(9.5pt, sheet.legend.join(linebreak()))))
}

#let footer(size) = {
  set text(size)
  set par(leading: 3.5pt)
  line(length: 100%, stroke: 0.4pt + faint)
  block(above: 5pt, grid(
    columns: 2, column-gutter: 7pt, row-gutter: 4pt,
    ..sheet.facts.map(((label, fact)) => (strong(label), fact)).flatten(),
  ))
}

// Rows, and columns of them.

#let cell(unit, column, row, (value, mark)) = if not column.is_word {
  align(right + horizon, text(measures.number_size * unit, faint, value))
} else {
  let word = if row.is_won { text(0.6 * unit, faint, value) } else {
    text(measures.word_size * unit, weight: "bold", value) + h(0.08 * unit) + text(0.6 * unit, mark)
  }
  if sheet.labels.len() > 0 and sheet.columns.any(column => column.heading == "w") {
    place(dx: 0.22 * unit, line(start: (0pt, 0%), end: (0pt, 100%), stroke: 0.4pt + luma(170)))
  }
  align(left + horizon, pad(left: if sheet.has_headings { 0.45 * unit } else { 0pt }, box(word)))
}

// `spans` are the widths of the tiles, of each column, and in a booklet's index of the page number.
#let entry(unit, pitch, spans, row) = {
  set text(font: mono)
  let indent = h(calc.max(0, row.level - 1) * measures.indent * unit)
  let moves = row.moves.map(move => box(width: measures.move * unit, tiles(unit, move)))
  let page = if "page" in row { text(0.56 * unit, font: "Libertinus Serif", emph[p.#row.page]) }
  for level in range(1, calc.max(1, row.level)) {
    place(dx: (level - 0.55) * measures.indent * unit, line(angle: 90deg, length: pitch, stroke: 0.4pt + faint))
  }
  grid(
    columns: spans.map(span => span * unit), rows: pitch,
    align(horizon, box(indent + moves.join(), width: 100% + unit)),
    ..sheet.columns.zip(row.cells).map(((column, content)) => cell(unit, column, row, content)),
    ..if page != none { (align(right + horizon, page),) },
  )
}

#let label-rows = if sheet.labels.len() == 0 { 0 } else { 0.4 + 0.75 * calc.max(..sheet.labels.map(array.len)) }
#let heading-rows = if sheet.has_headings { label-rows + 1.1 } else { 0 }

#let headings(unit, spans) = if sheet.has_headings {
  set text(0.78 * unit)
  set par(leading: 0.15 * unit)
  let per-choice = calc.quo(sheet.columns.len() - 1, calc.max(1, sheet.labels.len()))
  let label(name) = grid.cell(colspan: per-choice, align: left + bottom, pad(left: 0.45 * unit, {
    block(width: 100%, inset: (bottom: 0.15 * unit), stroke: (bottom: 0.3pt + faint), text(0.68 * unit, strong(name.join(linebreak()))))
  }))
  let name(column) = if column.is_word {
    align(left + horizon, pad(left: 0.45 * unit, column.heading))
  } else { align(right + horizon, box(column.heading)) }
  let columns = spans.slice(0, 1 + sheet.columns.len()).map(span => span * unit)
  if sheet.labels.len() > 0 {
    grid(columns: columns, rows: label-rows * unit, [], [], ..sheet.labels.map(label))
  }
  grid(columns: columns, rows: 1.1 * unit, [], ..sheet.columns.map(name))
}

#let unit-across(spans, count) = width / (count * spans.sum() + (count - 1) * measures.gutter)

#let side-by-side(unit, count, columns) = stack(
  dir: ltr, spacing: if columns.len() == count { 1fr } else { measures.gutter * unit }, ..columns,
)

#let leaf(number, total, body) = block(width: width, height: height, {
  body
  if total > 1 { place(bottom + right, dy: 4mm, text(8.5pt)[page #number of #total]) }
})

// The booklet's sections, in columns of a fixed length. One that is cut is headed again, by its own
// row and by those that lead to the cut.

#let section-spans = (measures.section_tiles, ..measures.columns)
#let section-count = calc.max(1, ..range(1, 9).filter(n => unit-across(section-spans, n) >= 3.7mm))
#let section-unit = calc.min(5mm, unit-across(section-spans, section-count))
#let section-lines = calc.floor((height - 8mm) / section-unit - heading-rows)

#let (section-columns, first-columns) = {
  let (columns, starts) = (((),), ())
  for section in sections {
    let room = section-lines - columns.last().len()
    if room < calc.min(section.later.len(), 4) + 2 { columns.push(()) }
    if columns.last().len() > 0 { columns.last().push(none) }
    starts.push(columns.len() - 1)
    let trail = ()
    for row in ((..section, later: ()), ..section.later) {
      trail = trail.slice(0, row.level)
      if columns.last().len() >= section-lines {
        columns.push(trail.map(above => (..above, is_repeated: true)))
      }
      columns.last().push(row)
      trail.push(row)
    }
  }
  (if sections.len() > 0 { columns } else { () }, starts)
}

#let section-column(rows) = stack(headings(section-unit, section-spans), ..rows.map(row => {
  if row == none { return block(height: 0.6 * section-unit) }
  let line = entry(section-unit, section-unit, section-spans, row)
  if "is_repeated" in row {
    line += place(left + horizon, dx: -0.6 * section-unit, text(0.6 * section-unit)[…])
  }
  block(stroke: if row.level == 0 { (top: 1.2pt + black, bottom: 0.4pt + black) }, line)
}))

#let section-page(columns) = {
  let hint = [Find your opening in a ruled row, then the colours of its word below it.]
  block(height: 8mm, par(leading: 3pt, text(10pt, strong(sheet.title) + h(1em) + hint)))
  side-by-side(section-unit, section-count, columns.map(section-column))
}

// The first table takes the number of columns that gives the largest, airiest rows. If all are too
// small to read, it keeps a readable size and goes on to further pages.

#let sheet-pages() = {
  let (top, bottom) = (header(20pt), footer(8.5pt))
  let room = height - 2 * gap
  for part in (top, bottom) { room -= measure(block(part), width: width).height }
  room = calc.max(room, 40mm)

  let spans = (measures.tiles, ..measures.columns, ..if sections.len() > 0 { (1.3,) })
  let down(count) = room / (calc.ceil(sheet.rows.len() / count) + heading-rows)
  let unit-for(count) = calc.min(8mm, unit-across(spans, count), down(count))
  let pitch-for(count) = calc.min(1.4 * unit-for(count), down(count))
  let readable = range(1, 9).filter(count => unit-for(count) >= sheet.smallest * 1mm)
  let count = readable.sorted(key: count => -2 * unit-for(count) - pitch-for(count)).at(0, default: 1)
  let (unit, per-page) = (unit-for(count), sheet.rows.len())
  if readable.len() == 0 {
    count = calc.max(1, ..range(1, 9).filter(count => unit-across(spans, count) >= 3.4mm))
    unit = calc.min(4.5mm, unit-across(spans, count))
    per-page = count * calc.floor(room / unit - heading-rows)
  }
  let pages = calc.ceil(sheet.rows.len() / per-page)
  let per-column = calc.ceil(sheet.rows.len() / pages / count)
  let pitch = calc.min(1.4 * unit, (room - heading-rows * unit) / per-column)
  pages = calc.ceil(sheet.rows.len() / (per-column * count))

  let (rows, seen) = ((), 0)
  for row in sheet.rows {
    if row.later.len() > 0 {
      row.page = pages + 1 + calc.quo(first-columns.at(seen), section-count)
      seen += 1
    }
    rows.push(row)
  }
  let column(rows) = stack(headings(unit, spans), ..rows.enumerate().map(((i, row)) => block(
    stroke: if row.starts_group and i > 0 { (top: 0.7pt + black) },
    entry(unit, pitch, spans, row),
  )))
  rows.chunks(per-column).chunks(count).map(columns => {
    block(top)
    v(gap)
    side-by-side(unit, count, columns.map(column))
    v(1fr)
    block(bottom)
  })
}

#let card = block(
  width: 105mm, inset: 5mm, radius: 3mm,
  stroke: if not sheet.is_picture { (paint: faint, thickness: 0.4pt, dash: "dashed") },
  {
    block(header(15pt))
    v(gap)
    grid(
      columns: (auto, auto, 1fr, auto, auto), inset: (x: 2.5pt, y: 3.5pt),
      align: (right + horizon, left + horizon, left + horizon, left + horizon, right + horizon),
      stroke: (_, y) => if y > 1 { (top: 0.3pt + luma(200)) },
      [], [], [], text(7pt, faint)[play], text(7pt, faint)[games],
      ..sheet.card.enumerate(start: 1).map(((number, line)) => (
        text(8pt, faint, str(number)),
        tiles(calc.min(6mm, 36mm / line.tiles.len()), line.tiles),
        grid.cell(colspan: if line.word == "" { 2 } else { 1 }, par(leading: 3pt, text(9.5pt, line.when))),
        ..if line.word != "" { (text(12pt, font: mono, weight: "bold", line.word),) },
        text(8pt, faint, line.share),
      )).flatten(),
    )
    v(2mm)
    block(footer(7.5pt))
  },
)

#set document(title: sheet.title)
#set text(font: ("Libertinus Serif", mono), hyphenate: false)
#set block(spacing: 0pt)
#set page(width: paper-width, height: paper-height, margin: margin)
#set page(height: auto) if sheet.is_picture
#set page(width: auto, margin: 0pt) if sheet.is_picture and sheet.card.len() > 0

#if sheet.card.len() > 0 { card } else {
  context {
    let pages = sheet-pages() + section-columns.chunks(section-count).map(section-page)
    let leaves = pages.enumerate(start: 1).map(((number, body)) => leaf(number, pages.len(), body))
    leaves.join(if sheet.is_picture { v(2 * margin) } else { pagebreak() })
  }
}
