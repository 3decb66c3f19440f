"""One map as other programs save it. None of these writers is the lab's own."""

import csv
import gzip
import io
import json
import zipfile

import numpy as np

from lifelab import read_rule
from lifelab.formats.read import reading
from lifelab.work import finish

WIRES = read_rule("WireWorld")


def saved(save, *arguments, **options):
    file = io.BytesIO()
    save(file, *arguments, **options)
    return file.getvalue()


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(*sheets, corner=(0, 0)):
    import openpyxl

    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for y, row in enumerate(rows, 1 + corner[1]):
            for x, value in enumerate(row, 1 + corner[0]):
                sheet.cell(y, x, value)
    return saved(book.save)


def as_raster(array, nodata="-9999", between=" ", per_line=None):
    height, width = array.shape
    fields = [str(value or nodata) for value in array.ravel().tolist()]
    step = per_line or width
    lines = [between.join(fields[start : start + step]) for start in range(0, len(fields), step)]
    header = f"NCOLS {width}\nNROWS  {height}\nxllcorner 0.5\nyllcorner 0\ncellsize 30\n"
    return f"{header}NODATA_value {nodata}\n" + "\n".join(lines)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def labelled(array, corner, column, row):
    header = [*corner, *map(column, range(array.shape[1]))]
    return [header, *([row(y), *values] for y, values in enumerate(array.tolist()))]


def spelt(array, form):
    return [[form(value) for value in row] for row in array.tolist()]


def r_name(x):
    return f"V{x + 1}"


TABLES = {
    "commas": lambda a: as_csv(a),
    "tabs in UTF-16": lambda a: as_csv(a, "utf-16", delimiter="\t"),
    "semicolons and a mark": lambda a: as_csv(a, "utf-8-sig", delimiter=";"),
    "bars": lambda a: as_csv(a, delimiter="|"),
    "Chinese commas": lambda a: as_csv(a, "gbk", delimiter="，"),
    "quoted": lambda a: as_csv(a, quoting=csv.QUOTE_ALL),
    "closing commas": lambda a: as_csv([*row, ""] for row in a),
    "floats": lambda a: as_csv(a * 1.0),
    "decimal commas": lambda a: b"sep=;\n" + as_csv(spelt(a, "{},0".format), delimiter=";"),
    "a title": lambda a: as_csv([["导线图，第 2 版"], [], *a], "gbk"),
    "a padded title": lambda a: as_csv([["My map 2024", *[""] * (a.shape[1] - 1)], *a]),
    "a size": lambda a: as_csv([a.shape, *a], delimiter=" "),
    "a note below": lambda a: as_csv([*a, [], ["Source: our own survey"]]),
    "empty rows below": lambda a: as_csv([*a, *[[""] * a.shape[1]] * 2]),
    "savetxt": lambda a: saved(np.savetxt, a),
    "savetxt with words": lambda a: saved(np.savetxt, a, "%3d", header="a map", footer="the end"),
    "pandas": lambda a: as_csv(labelled(a, [""], int, int)),
    "R's write.csv": lambda a: as_csv(
        labelled(a, [""], r_name, lambda y: str(y + 1)), quoting=csv.QUOTE_NONNUMERIC
    ),
    "R's write.table": lambda a: as_csv(
        labelled(a, [], r_name, lambda y: str(y + 1)), quoting=csv.QUOTE_NONNUMERIC, delimiter=" "
    ),
    "named columns": lambda a: as_csv([[f"col{x}" for x in range(a.shape[1])], *a]),
    "named rows and columns": lambda a: as_csv(labelled(a, ["row"], r_name, "r{}".format)),
    "gzip": lambda a: gzip.compress(as_csv(a)),
    "JSON": lambda a: json.dumps({"name": "a map", "cells": a.tolist()}).encode(),
    "a print": lambda a: str(a).encode(),
    "printed lists": lambda a: "\n".join(map(str, a.tolist())).encode(),
    "npy": lambda a: saved(np.save, a.astype(np.min_scalar_type(-a.max()))),
    "npy by columns": lambda a: saved(np.save, np.asfortranarray(a, ">i2")),
    "npz": lambda a: saved(np.savez_compressed, land=a),
    "raster": lambda a: as_raster(a).encode(),
    "raster in short lines": lambda a: as_raster(
        a * 1.0, "-3.4028234663852886e+38", "\t", 5
    ).encode(),
    "workbook": lambda a: as_workbook(a.tolist()),
    "workbook with a title": lambda a: as_workbook([["Wires"], [], *a.tolist()], corner=(2, 1)),
    "workbook of pandas": lambda a: as_workbook(labelled(a, [None], int, int)),
    "workbook in a zip": lambda a: zipped({"map.xlsx": as_workbook([], spelt(a, str))}),
}


def read(data, rule=WIRES, **options):
    return finish(reading(data, rule=rule, **options))


def cells_of(pattern):
    return pattern.shape.blocks().to_array(pattern.frame or pattern.shape.bounds).tolist()


def said(pattern):
    return " ".join(notice["en"] for notice in pattern.notices)
