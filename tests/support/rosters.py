"""Saving rosters as other programs do, and reading back who came in."""

import io
from pathlib import Path

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl.utils import range_boundaries


def saved(content, name="roster.txt"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return f"import roster {name}"


def everyone(gm):
    status = gm.json("status --all")
    return status["combatants"] + status["templates"]


def in_brief(gm):
    """Each as one line, such as "Mara pc d6 Vest {Class: thief}"."""
    return [
        " ".join(
            [
                who["name"],
                *(flag for flag in ("pc", "ally", "hidden", "template") if who[flag]),
                f"d{who['die']}" if "die" in who else f"{who['attack']}/{who['defence']}",
                *(f"<{each['name']}>" for each in who.get("weapons", ())),
                *(each["name"] for each in who["armour"]),
                *(f"{{{key}: {text}}}" for key, text in who["details"].items()),
            ]
        )
        for who in everyone(gm)
    ]


def xlsx(sheets, hidden=(), merged=()):
    """`merged` has ranges such as "A2:A4"."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(sheets, repeated=1, merged=()):
    spans = {
        (top, left): (bottom - top + 1, right - left + 1)
        for left, top, right, bottom in map(range_boundaries, merged)
    }
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for y, values in enumerate(rows, 1):
            table.addElement(row := TableRow(numberrowsrepeated=repeated))
            for x, value in enumerate(values or [None], 1):
                row.addElement(cell := TableCell(numbercolumnsrepeated=repeated))
                if span := spans.get((y, x)):
                    cell.setAttribute("numberrowsspanned", span[0])
                    cell.setAttribute("numbercolumnsspanned", span[1])
                if isinstance(value, int) and not isinstance(value, bool):
                    cell.setAttribute("valuetype", "float")
                    cell.setAttribute("value", value)
                elif value:
                    cell.setAttribute("valuetype", "string")
                    for line in str(value).split("\n"):
                        cell.addElement(P(text=line))
    book.write(data := io.BytesIO())
    return data.getvalue()
