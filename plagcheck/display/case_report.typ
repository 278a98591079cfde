// Lays out the JSON that services/case_reports.py builds. Strings are only ever shown, never evaluated.
#let report = json(bytes(sys.inputs.content))
#let grey = luma(95)
#let hues = (
  hue-0: rgb("#ffe9a8"), hue-1: rgb("#d3e7ff"), hue-2: rgb("#d2f0d8"),
  hue-3: rgb("#f0dcfa"), hue-4: rgb("#ffddc9"), hue-5: rgb("#c9eff0"),
)

#set document(title: report.title)
#set text(
  font: ("Libertinus Serif", "Noto Naskh Arabic", "Noto Serif Hebrew", "Noto Serif CJK SC", "Noto Sans CJK SC"),
  size: 10.5pt, lang: report.language, hyphenate: false,
)
#set par(leading: 0.8em, spacing: 1.3em)
#set page(paper: "a4", margin: (x: 2.1cm, y: 2.2cm), footer: context {
  set text(8.5pt, grey)
  grid(columns: (1fr, auto), gutter: 1em, report.footer, counter(page).display("1 / 1", both: true))
})
#show heading.where(level: 1): it => block(above: 1.9em, below: 0.9em, sticky: true, text(13pt, it.body))

// Numbers, underlines and weights carry the meaning, so that it all survives a photocopier.
#let badge(number, filled: true) = box(
  fill: if filled { black }, stroke: 0.5pt, radius: 2pt, inset: (x: 2.5pt), outset: (y: 1.8pt),
  text(8pt, if filled { white } else { black }, weight: "bold", dir: ltr, str(number)),
)

#let piece(it) = {
  if it.page != none { box(text(8pt, grey, dir: ltr, "[" + report.page + " " + str(it.page) + "]")); h(2pt) }
  for number in it.opens { badge(number); h(2pt) }
  let body = if it.term { strong(it.text) } else { it.text }
  if it.changed {
    body
  } else if it.hue != none {
    // Fixed edges, since Arabic or Chinese words and the spaces between them come from different fonts.
    let line = underline(stroke: 0.4pt, offset: 3.4pt, evade: false, body)
    highlight(fill: hues.at(it.hue), top-edge: 0.9em, bottom-edge: -0.32em, line)
  } else if it.term {
    underline(stroke: 0.5pt, offset: 2.4pt, body)
  } else if it.grey {
    text(grey, style: "italic", body)
  } else { body }
  for number in it.closes { h(2pt); badge(number, filled: false) }
}

#let prose(paragraphs) = for paragraph in paragraphs {
  set text(dir: if paragraph.rtl { rtl } else { ltr })
  block(width: 100%, spacing: 1.3em, par(paragraph.pieces.map(piece).join()))
}

#let rule = 0.4pt + luma(170)
#let facts(rows) = table(
  columns: (30%, 70%), inset: (x: 0pt, y: 5pt), stroke: (_, y) => if y > 0 { (top: rule) },
  ..rows.map(((label, value)) => (pad(right: 1em, text(grey, label)), value)).flatten(),
)

#let passages(section) = table(
  columns: (1fr,) * section.names.len(), inset: (x: 6pt, y: 6pt), stroke: none,
  table.header(..section.names.map(strong), table.hline(stroke: 0.7pt)),
  ..section.rows.map(row => (
    table.cell(colspan: section.names.len(), fill: luma(240), breakable: false, {
      badge(row.number); h(6pt); text(9.5pt, row.label)
    }),
    ..row.sides.map(side => text(10pt, prose(side))),
  )).flatten(),
)

#text(grey, tracking: 0.06em, upper(report.title))
#block(above: 0.9em, below: 1em, text(20pt, weight: "bold", report.heading))
#block(width: 100%, stroke: (left: 2pt), inset: (left: 10pt, y: 4pt), text(12pt, report.sentence))
#for line in report.remarks { par(line) }

#for section in report.sections {
  if section.at("new_page", default: false) { pagebreak(weak: true) }
  heading(section.title)
  if "intro" in section { block(sticky: true, text(9.5pt, grey, section.intro)) }
  if "facts" in section { facts(section.facts) }
  if "rows" in section { passages(section) }
  for paper in section.at("papers", default: ()) {
    block(sticky: true, width: 100%, above: 1.4em, stroke: (bottom: rule), inset: (bottom: 5pt), text(9.5pt, grey, paper.title))
    prose(paper.paragraphs)
  }
  for file in section.at("files", default: ()) {
    block(breakable: false, { file.title; linebreak(); text(8pt, font: "DejaVu Sans Mono", file.checksum.join()) })
  }
}
