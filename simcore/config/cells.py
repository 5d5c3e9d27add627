"""What spreadsheets make of a cell, and how text is kept from that."""

import re

# What a spreadsheet shows for a formula that failed, in its many languages: #N/A, #NV, #REF!, #DIV/0!, ####.
FAILED = re.compile(r"(?i)#(?:[\u00a1\u00bf]?[^\W\d]+(?:/0)?[!?]|[^\W\d]/[^\W\d]|NV|##+)|Err:\d{3}")

_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz doğru истина"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanlış ложь"  # noqa: RUF001
FLAGS = {word: flag for flag, words in ((True, _TRUE), (False, _FALSE)) for word in words.split()}

_MONTH = r"(?:jan|ene|f[eé][bv]|m[aä]?r|a[pbv]r|ma[iy]|ju[nli]|aug|ago|aoû|sep|o[ck]t|nov|d[eéi][cz])"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: [ap]m)?"
# How a date or a time is saved: 2030-01-02, 1/2/30, 2-Jan, 02. Jan, Jan-30, 12:30:00.
DATE = re.compile(
    rf"(?i)(?:\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}}|\d\d?(?:-|\. ?){_MONTH}\w?\.?(?:[- ]\d+)?|{_MONTH}\w?\.?-\d+)"
    rf"(?:[ T]{_TIME})?|{_TIME}"
)
# What may be taken for a formula, a number or a date. A list in brackets is none of them.
_RISKY = re.compile(
    rf"(?i)[-+=@'#].*|(?!\[)[\W\d]+(?:(?:e|t|[ap]m?)[\W\d]*)?|(?=.*\d)[\W\d]*{_MONTH}[^\W\d]*[\W\d]*"
)


def _is_risky(text: str) -> bool:
    return text.lower() in FLAGS or any(form.fullmatch(text) for form in (_RISKY, FAILED, DATE))


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet might not take it for text."""
    return f"'{text}" if _is_risky(text) else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _is_risky(cell[1:]):
        return cell[1:]
    formula = re.fullmatch(r'="(.*)"', cell)  # the other way to keep text as text
    return formula[1] if formula else cell


def column_letters(place: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
