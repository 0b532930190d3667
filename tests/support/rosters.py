"""Saving rosters as other programs do, and reading back who came in."""

import io
from pathlib import Path

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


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


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(sheets, repeated=1):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for values in rows:
            table.addElement(row := TableRow(numberrowsrepeated=repeated))
            for value in values or [None]:
                row.addElement(cell := TableCell(numbercolumnsrepeated=repeated))
                if isinstance(value, int) and not isinstance(value, bool):
                    cell.setAttribute("valuetype", "float")
                    cell.setAttribute("value", value)
                elif value:
                    cell.setAttribute("valuetype", "string")
                    for line in str(value).split("\n"):
                        cell.addElement(P(text=line))
    book.write(data := io.BytesIO())
    return data.getvalue()
