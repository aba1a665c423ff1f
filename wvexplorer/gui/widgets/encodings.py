"""Choose a file's encoding from a list."""

from wvexplorer.gui.widgets.controls import Choice

_ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "utf-16-le": "Unicode",
    "cp1252": "Western European",
    "latin-1": "Western European",
    "iso8859-15": "Western European",
    "mac-roman": "Western European",
    "cp850": "Western European",
    "cp1250": "Central European",
    "iso8859-2": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "iso8859-5": "Cyrillic",
    "cp866": "Cyrillic",
    "cp1253": "Greek",
    "iso8859-7": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}


def encoding_choice() -> Choice:
    """None stands for automatic."""
    return Choice({None: "Automatic", **{name: f"{script} ({name})" for name, script in _ENCODINGS.items()}})
