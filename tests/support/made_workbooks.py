"""Workbooks written by hand, so that tests can also make odd ones."""

import io
import zipfile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def sheet(rows, top=1, left=0):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def cells(row, number):
        return "".join(cell(value, f"{chr(65 + at)}{number}") for at, value in enumerate(row, left))

    return "".join(f'<row r="{number}">{cells(row, number)}</row>' for number, row in enumerate(rows, top))


def workbook(shared="", **sheets):
    def links(targets):
        listed = "".join(f'<Relationship Id="{key}" Type="{LINK}/{kind}" Target="{to}"/>' for key, kind, to in targets)
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as book:
        names = "".join(f'<sheet name="{name}" sheetId="{at}" r:id="{name}"/>' for at, name in enumerate(sheets, 1))
        book.writestr("_rels/.rels", links([("book", "officeDocument", "xl/workbook.xml")]))
        book.writestr("xl/workbook.xml", f'<workbook {MAIN} xmlns:r="{LINK}"><sheets>{names}</sheets></workbook>')
        book.writestr(
            "xl/_rels/workbook.xml.rels", links((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
        )
        book.writestr("xl/sharedStrings.xml", f"<sst {MAIN}><si><t>{shared}</t></si></sst>")
        for name, rows in sheets.items():
            book.writestr(f"xl/worksheets/{name}.xml", f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>")
    return data.getvalue()
