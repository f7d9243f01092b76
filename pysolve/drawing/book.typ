// The booklet's layout, in Typst. All of a user's text comes in as data, and is never read as markup.
#let book = json(bytes(sys.inputs.book))

#set document(title: book.title)
#set text(size: 10.5pt, hyphenate: false)
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 24mm, bottom: 22mm),
  header: context if here().page() > 1 { align(right, text(fill: luma(90), book.title)) },
  footer: context align(center, counter(page).display()),
)

#let board(each, svg) = grid(
  columns: 1fr,
  rows: (auto, 1fr),
  row-gutter: 1mm,
  align: center,
  [#strong[#each.number.] #each.caption],
  layout(room => {
    let scale = calc.min(room.width / each.width, room.height / each.height, 0.42mm)
    image(bytes(svg), format: "svg", width: each.width * scale, alt: each.caption)
  }),
)

#let pages(boards, key, per-page, heading) = {
  let (across, down) = ("1": (1, 1), "2": (1, 2), "4": (2, 2), "6": (2, 3)).at(str(per-page))
  for (number, some) in boards.chunks(per-page).enumerate() {
    pagebreak(weak: true)
    let cells = grid(columns: (1fr,) * across, rows: (1fr,) * down, gutter: 7mm, ..some.map(each => board(each, each.at(key))))
    grid(rows: (auto, 1fr), columns: 1fr, heading(number, some), cells)
  }
}

#let title(words) = pad(bottom: 5mm, align(center, text(size: 22pt, weight: "bold", words)))

// A puzzle's rules stand above the page that has its first board.
#pages(book.boards, "puzzle", book.per_page, (number, some) => {
  if number == 0 { title(book.title) }
  for each in some.filter(each => each.rules != none) {
    pad(bottom: 4mm, [#strong(each.name + ".") #each.rules])
  }
})

#if book.solutions {
  pages(book.boards, "solution", 6, (number, some) => if number == 0 { title("Solutions") })
}
