"""What a file holds once it is unpacked: text, an array or a picture, or a format to be named."""

import re
from collections.abc import Callable

from lifelab.errors import LifeError, Phrase
from lifelab.formats.intake.unpack import NO_PATTERNS, IsPattern, is_workbook, unpacking
from lifelab.formats.problems import MOST_BYTES, OTHER_FORMAT, SAVE_AS_PNG, TOO_BIG
from lifelab.formats.text import cleaning
from lifelab.work import Work, part

PBM_SIZE = r"(?:\s|#[^\n]*+)++([0-9]{1,9}+)" * 2
PNG = re.compile(rb"\x89PNG")
BMP = re.compile(rb"(?s)BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0")
ARRAY = re.compile(rb"\x93NUMPY|P4" + PBM_SIZE.encode() + rb"\s")

_FROM_MATLAB: Phrase = {
    "en": "In MATLAB, export the matrix with writematrix(A, 'map.csv'), and open that file.",
    "zh": "请在 MATLAB 中用 writematrix(A, 'map.csv') 导出矩阵，再打开该文件。",
}
_FROM_GIS: Phrase = {
    "en": "Save a picture as PNG, or export a raster as an ASCII grid (.asc).",
    "zh": "图片请另存为 PNG，栅格数据请导出为 ASCII 格网（.asc）。",
}
_FROM_OFFICE: Phrase = {
    "en": "Save the sheet as .xlsx or CSV, without a password.",
    "zh": "请把表格另存为 .xlsx 或 CSV，不要设密码。",
}
_FROM_CODE: Phrase = {
    "en": "Export the numbers as CSV, or save the array with np.save.",
    "zh": "请把数据导出为 CSV，或用 np.save 保存数组。",
}
_OTHER_FORMATS = {
    rb"MATLAB [0-9.]+ MAT-file": ("MATLAB (.mat)", _FROM_MATLAB),
    rb"\xff\xd8\xff": ("JPEG", SAVE_AS_PNG),
    rb"GIF8[79]a": ("GIF", SAVE_AS_PNG),
    rb"RIFF....WEBP": ("WebP", SAVE_AS_PNG),
    rb"....ftyp(?:hei[cx]|mif1|avif)": ("HEIC/AVIF", SAVE_AS_PNG),
    rb"P[2356]" + PBM_SIZE.encode(): ("PGM/PPM", SAVE_AS_PNG),
    rb"II[*+]\0|MM\0[*+]": ("TIFF", _FROM_GIS),
    rb"\0\0\x27\x0a": ("Shapefile", _FROM_GIS),
    rb"\xd0\xcf\x11\xe0": ("Excel 97–2003 (.xls)", _FROM_OFFICE),
    rb"\x89HDF|CDF[\1\2\5]": ("HDF5/NetCDF", _FROM_CODE),
    rb"PAR1\x15": ("Parquet", _FROM_CODE),
    rb"RDX[23]\n|X\n\0\0\0[\2\3]": ("R (.RData, .rds)", _FROM_CODE),
}


def opening(
    data: bytes | str,
    notify: Callable[[LifeError], object],
    member: str | None = None,
    is_wanted: IsPattern = lambda _: True,
) -> Work[bytes | str]:
    """Clean text, or else the bytes of an array or a picture. A workbook gives a sheet's text."""
    if len(data) > MOST_BYTES:
        raise TOO_BIG()
    if not isinstance(data, str):
        data = yield from part(_unpacking(bytes(data), member, is_wanted), 0, 0.1)
        if ARRAY.match(data) or is_picture(data):
            return data
        for signature, (kind, advice) in _OTHER_FORMATS.items():
            if re.match(signature, data[:200], re.DOTALL):
                raise OTHER_FORMAT(kind=kind, advice=advice)
        if is_workbook(data):
            from lifelab.formats.codecs import workbook

            data = yield from part(workbook.decoding(data, notify), 0.1, 0.9)
    return (yield from part(cleaning(data), 0.9, 1))


def is_picture(data: bytes) -> bool:
    return bool(PNG.match(data) or BMP.match(data))


def _unpacking(data: bytes, member: str | None, is_wanted: IsPattern) -> Work[bytes]:
    """In a zip, a picture beside a pattern or a rule is only its illustration."""
    try:
        return (yield from unpacking(data, member, is_wanted))
    except LifeError as error:
        if error.problem is not NO_PATTERNS or error.arguments["details"] != {"tables": []}:
            raise
    return (yield from part(unpacking(data, member, is_picture), 1, 1))
