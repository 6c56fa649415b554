"""Users' files and typing, turned into the values of `game`.

Every file of words is opened by `reader`. It makes a `tables.Table` of plain text (`layouts`), of
a workbook, or of JSON or a program (`code`, `arrays`). A `Listing` hands the entries to `lists`,
`weights` or `histories`, and says what was read.
"""
