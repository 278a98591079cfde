import csv

from plagcheck.spreadsheet import csv_lines


def test_formulas_stay_text_and_numbers_stay_numbers():
    rows = [["=1+1", " @SUM(A1)", "-2+3", "\tx", -0.5, None], ['Ana "A"; =1', "two\nlines"]]
    first, second = csv_lines(rows)
    assert first.startswith('"\'=1+1","\' @SUM(A1)","\'-2+3","\'\tx",-0.5,')
    assert next(csv.reader([second])) == rows[1]
