// The cheat sheet. All text comes in as JSON, so none of it is ever read as markup.
// A row is measured in units of its own height; layout.py gives the widths. No type is under 8 pt.
#let sheet = json(bytes(sys.inputs.sheet))
#let measures = sheet.measures
#let (mono, serif, faint) = ("DejaVu Sans Mono", "Libertinus Serif", luma(85))
#let guide = 0.6pt + faint
#let (margin, gap, smallest) = (sheet.margin * 1mm, 2.5mm, sheet.smallest * 1mm)
#let (paper-width, paper-height) = sheet.paper.map(side => side * 1mm)
#let (width, height) = (paper-width - 2 * margin, paper-height - 2 * margin)

// `colours` is one of B, Y and G. On a card it may be YG (not grey), which is ringed, or BYG (any
// colour), which has no tile at all; and there a grey tile is outlined, so that it prints as one.
#let tile(unit, letter, colours) = {
  let fill-of(colour) = rgb(sheet.palette.at(colour).fill)
  let (fill, ink, edge, rim) = if colours == "BYG" {
    (none, faint, 0pt, none)
  } else if colours == "YG" {
    (fill-of("Y"), black, 0.09 * unit, fill-of("G"))
  } else if colours == "B" and sheet.card.len() > 0 {
    (fill-of("B"), black, 0.6pt, faint)
  } else {
    (fill-of(colours), rgb(sheet.palette.at(colours).ink), 0pt, none)
  }
  let (side, size) = ((measures.tile - 0.06) * unit, calc.min(measures.small * unit, 0.4 * unit + 3.5pt))
  let face = if colours == "BYG" [?] else { text(sheet.squeezed.at(letter, default: 1) * 1em, strong(letter)) }
  box(width: measures.tile * unit, align(left, box(
    width: side, height: side, radius: 0.1 * unit, outset: -edge / 2,
    fill: fill, stroke: if rim != none { edge + rim },
    align(center + horizon, text(size, ink, font: mono, face)),
  )))
}
#let tiles(unit, move) = move.map(pair => tile(unit, ..pair)).join()

// The parts that every kind of sheet has.

#let key = stack(dir: ltr, spacing: 4pt, ..sheet.colour_names.pairs().map(((colour, name)) => {
  let (fill, ink) = sheet.palette.at(colour)
  box(fill: rgb(fill), radius: 1.5pt, inset: 3pt, text(8pt, rgb(ink), font: mono, name))
}))

#let header(size) = {
  grid(
    columns: (1fr, auto), column-gutter: 8pt, align: (left + bottom, right + bottom),
    par(leading: 5pt, text(size, weight: "bold", sheet.title)), if sheet.card.len() == 0 { key },
  )
  if sheet.headline != "" { block(above: 7pt, par(leading: 4pt, text(calc.min(11.5pt, 0.8 * size), strong(sheet.headline)))) }
  block(above: 6pt, par(leading: 4pt, text(9.5pt, sheet.legend.join(linebreak()))))
}

#let footer = {
  set text(8.5pt)
  set par(leading: 3.5pt)
  line(length: 100%, stroke: 0.4pt + faint)
  block(above: 5pt, grid(
    columns: 2, column-gutter: 7pt, row-gutter: 4pt,
    ..sheet.facts.map(((label, fact)) => (strong(label), fact)).flatten(),
  ))
}

// The lines of a table: rows, further lines, and the headings of their groups.

#let small(unit, ..rest) = text(measures.small * unit, ..rest)
#let to-play(unit, row, word) = text(measures.word * unit, weight: if row.is_line { "regular" } else { "bold" }, word)

#let cell(unit, column, row, (value, mark)) = if not column.is_word {
  align(right + horizon, small(unit, faint, value))
} else {
  let word = if row.is_won { small(unit, faint, value) } else { to-play(unit, row, value) + h(0.08 * unit) + small(unit, mark) }
  if sheet.labels.len() > 0 and sheet.columns.any(column => column.heading == "w") {
    place(dx: 0.18 * unit, line(start: (0pt, 0%), end: (0pt, 100%), stroke: 0.4pt + luma(170)))
  }
  let inset = (if sheet.has_headings { 0.35 } else { row.indent * measures.shift }) * unit
  align(left + horizon, pad(left: inset, right: -unit - inset, word))
}

// `spans` are the widths of the tiles, of each column, and in the first table of what follows those.
#let row-line(unit, pitch, spans, row, page: none) = {
  set text(font: mono)
  let indent = h(row.indent * measures.indent * unit)
  let moves = row.moves.map(move => box(width: measures.move * unit, tiles(unit, move)))
  for step in range(row.indent) {
    place(dx: (step + 0.4) * measures.indent * unit, line(angle: 90deg, length: pitch, stroke: guide))
  }
  if row.at("is_closing", default: false) {
    let start = 0.4 * measures.indent * unit
    place(bottom, dx: start, line(length: spans.sum() * unit - start, stroke: guide))
  }
  if row.at("is_repeated", default: false) { place(left + horizon, dx: -0.65 * unit, small(unit, font: serif)[…]) }
  grid(
    columns: spans.map(span => span * unit), rows: pitch,
    align(left + horizon, box(indent + moves.join(), width: 100% + (1 + row.indent) * unit)),
    ..sheet.columns.zip(row.cells).map(((column, content)) => cell(unit, column, row, content)),
    ..if page != none { (align(right + horizon, small(unit, font: serif, emph[p.#page])),) },
  )
}

#let heading-line(unit, group) = align(bottom, pad(bottom: 0.14 * unit, grid(
  columns: (auto, 1fr), column-gutter: 0.25 * unit, align: horizon,
  text(0.76 * unit, strong(group.heading)), line(length: 100%, stroke: 0.6pt + black),
)))

#let label-rows = if sheet.labels.len() == 0 { 0 } else { 0.4 + 0.75 * calc.max(..sheet.labels.map(array.len)) }
#let heading-rows = if sheet.has_headings { label-rows + 1 } else { 0 }

#let headings(unit, spans) = if sheet.has_headings {
  set text(0.76 * unit)
  set par(leading: 0.15 * unit)
  let per-choice = calc.quo(sheet.columns.len() - 1, calc.max(1, sheet.labels.len()))
  let label(name) = grid.cell(colspan: per-choice, align: left + bottom, pad(left: 0.35 * unit, {
    block(width: 100%, inset: (bottom: 0.15 * unit), stroke: (bottom: 0.3pt + faint), small(unit, strong(name.join(linebreak()))))
  }))
  let name(column) = if column.is_word {
    align(left + horizon, pad(left: 0.35 * unit, column.heading))
  } else { align(right + horizon, box(column.heading)) }
  let columns = spans.slice(0, 1 + sheet.columns.len()).map(span => span * unit)
  if sheet.labels.len() > 0 {
    grid(columns: columns, rows: label-rows * unit, [], [], ..sheet.labels.map(label))
  }
  grid(columns: columns, rows: unit, [], ..sheet.columns.map(name))
}

// Columns stand in their places on a full page, even if there are fewer of them.
#let side-by-side(count, span, columns) = grid(
  columns: (span,) * count, column-gutter: if count > 1 { (width - count * span) / (count - 1) } else { 0pt },
  ..columns,
)

#let leaf(number, total, body) = block(width: width, height: height, {
  body
  if total > 1 { place(bottom + right, dy: 4mm, text(8.5pt)[page #number of #total]) }
})

#let unit-across(spans, count) = width / (count * spans.sum() + (count - 1) * measures.gutter)
#let most-columns(spans) = calc.max(1, ..range(1, 9).filter(count => unit-across(spans, count) >= smallest))

// Fill columns of so many lines. A block stays whole, unless no column could hold it; then a note
// says that it goes on, and the lines that lead to the cut are repeated after it.
#let fill(blocks, longest) = {
  let columns = ((),)
  for lines in blocks {
    let needed = if lines.len() <= longest { lines.len() } else { 5 }
    if columns.last() != () and columns.last().len() + needed > longest { columns.push(()) }
    let trail = ()
    for (done, line) in lines.enumerate(start: 1) {
      if "level" in line { trail = trail.slice(0, line.level) }
      if trail != () and columns.last().len() + int(done < lines.len()) >= longest {
        columns.last().push((note: "continued"))
        columns.push(trail.map(above => above + (is_repeated: true)))
      }
      if columns.last() != () or line != (note: "") { columns.last().push(line) }
      if "level" in line { trail.push(line) }
    }
  }
  columns
}

#let draw(unit, pitch, line, row) = block(width: 100%, height: pitch, {
  if "heading" in line { heading-line(unit, line) }
  else if "note" in line { align(right + horizon, small(unit, emph(line.note))) }
  else { row(line) }
})

// A booklet's sections, each under its ruled row and after an empty line.

#let section-spans = (measures.section_tiles, ..measures.columns)
#let (section-count, section-top) = (most-columns(section-spans), 9mm)
#let section-unit = calc.min(4.4mm, unit-across(section-spans, section-count))
#let sections = if sheet.sections == () { () } else {
  let longest = calc.floor((height - section-top) / section-unit - heading-rows)
  fill(sheet.sections.map(lines => ((note: ""), ..lines)), longest).chunks(section-count)
}
#let section-starts = sections.enumerate(start: 1).rev().map(((number, columns)) => {
  columns.flatten().filter(line => line.at("section", default: none) != none).map(line => (line.section, number))
}).join(default: ()).to-dict()

#let section-page(columns) = {
  let (unit, spans) = (section-unit, section-spans)
  let row(line) = block(stroke: if line.level == 0 { (top: 1.2pt + black, bottom: 0.4pt + black) }, row-line(unit, unit, spans, line))
  let column(lines) = stack(headings(unit, spans), ..lines.map(line => draw(unit, unit, line, row)))
  let hint = [Find your opening in a ruled row, then the colours of its word below it.]
  block(height: section-top, par(leading: 3pt, text(10pt, strong(sheet.title) + h(1em) + hint)))
  side-by-side(section-count, spans.sum() * unit, columns.map(column))
}

// The first table takes the number of columns that gives the largest, airiest rows. If all would
// be too small to read, it takes more pages.

#let spans = (measures.tiles, ..measures.columns, measures.page + measures.overhang)
#let capacity(room) = calc.max(5, calc.floor((room / smallest - heading-rows) / measures.tightest))

// Deal the lines into at most so many columns on each of so many pages, as short as may be.
#let plan(room, count, pages, largest) = {
  let sizes = sheet.blocks.map(array.len)
  let whole = calc.min(capacity(room), calc.max(..sizes))
  let longest = calc.max(2, whole, calc.ceil(sizes.sum() / (count * pages)))
  let columns = fill(sheet.blocks, longest)
  while columns.len() > count * pages {
    longest += 1
    columns = fill(sheet.blocks, longest)
  }
  let unit = calc.min(largest, unit-across(spans, count), room / (longest * measures.tightest + heading-rows))
  let pitch = calc.min(measures.loosest * unit, (room - heading-rows * unit) / longest)
  columns.chunks(count).map(columns => (columns: columns, count: count, unit: unit, pitch: pitch))
}

#let best-plan(room) = {
  let most = most-columns(spans)
  let pages = calc.ceil(fill(sheet.blocks, capacity(room)).len() / most)
  if pages > 1 { return plan(room, most, pages, 5mm) }
  let plans = range(1, most + 1).map(count => plan(room, count, 1, 8mm).first())
  (plans.sorted(key: page => if page.unit < smallest { -page.unit } else { -2 * page.unit - page.pitch }).first(),)
}

#let table-pages() = {
  let natural = measure(text(20pt, weight: "bold", sheet.title)).width
  let top = header(calc.clamp(20 * ((width - measure(key).width - 12pt) / natural), 14, 20) * 1pt)
  let room = height - 2 * gap
  for part in (top, footer) { room -= measure(block(part), width: width).height }
  room = calc.max(room, 40mm)

  let pages = best-plan(room)
  pages.map(((columns, count, unit, pitch)) => {
    let row(line) = row-line(unit, pitch, spans, line, page: if line.section != none { pages.len() + section-starts.at(line.section) })
    let column(lines) = stack(headings(unit, spans), ..lines.map(line => draw(unit, pitch, line, row)))
    block(top)
    v(gap)
    side-by-side(count, spans.sum() * unit, columns.map(column))
    v(1fr)
    block(footer)
  })
}

#let card = block(
  width: 110mm, inset: 5mm, radius: 3mm,
  stroke: if not sheet.is_picture { (paint: faint, thickness: 0.4pt, dash: "dashed") },
  {
    block(header(13pt))
    v(gap)
    grid(
      columns: (auto, auto, 1fr, auto, auto), inset: (x: 2.5pt, y: 3.5pt),
      align: (right + horizon, left + horizon, left + horizon, left + horizon, right + horizon),
      stroke: (_, y) => if y > 1 { (top: 0.3pt + luma(200)) },
      [], grid.cell(colspan: 2, text(8pt, faint)[colours (? is any colour)]), text(8pt, faint)[play], text(8pt, faint)[games],
      ..sheet.card.enumerate(start: 1).map(((number, line)) => (
        text(8pt, faint, str(number)),
        tiles(calc.max(smallest, calc.min(6mm, 36mm / line.tiles.len())), line.tiles),
        grid.cell(colspan: if line.word == "" { 2 } else { 1 }, par(leading: 3pt, text(9.5pt, line.when))),
        ..if line.word != "" { (text(12pt, font: mono, weight: "bold", line.word),) },
        text(8pt, faint, line.share),
      )).flatten(),
    )
    v(2mm)
    block(footer)
  },
)

#set document(title: sheet.title)
#set text(font: (serif, mono), hyphenate: false)
#set block(spacing: 0pt)
#set page(width: paper-width, height: paper-height, margin: margin)
#set page(height: auto) if sheet.is_picture
#set page(width: auto, margin: 0pt) if sheet.is_picture and sheet.card.len() > 0

#if sheet.card.len() > 0 { card } else {
  context {
    let pages = table-pages() + sections.map(section-page)
    let leaves = pages.enumerate(start: 1).map(((number, body)) => leaf(number, pages.len(), body))
    leaves.join(if sheet.is_picture { v(2 * margin) } else { pagebreak() })
  }
}
