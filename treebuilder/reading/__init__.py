"""Users' files and typing, turned into the values of `game`.

`lists`, `weights` and `histories` all open a file through `reader`. It turns a workbook
(`workbooks`), JSON or a program (`code`, `arrays`) or plain text (`text`) into rows; `layouts` and
`tables` find the entries in those; and a `listing` hands them out and says what was read.
"""
