"""Numbers, money, years and times in words, as a rapper says them."""

import re

NUMBER = r"""
    (?P<sign>[$£€¥\#]|(?<![\w.])\$?\.(?=\d))?
    (?P<whole>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)
    (?:\.(?P<decimals>[0-9]+)|:(?P<minutes>[0-5][0-9])(?![0-9])|(?P<over>/[2-4])(?![0-9/]))?
    (?P<suffix>[%¢$£€]|°[CF]?|(?i:st|nd|rd|th|'?[sz]|k|mm|mg|ml|kg|km|lbs?|oz|ft|mph|bn|[mb]|[ap]\.?m)
        (?![A-Za-z]))?
"""

_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen"}
_SCALES = {"k": "thousand", "m": "million", "mm": "million", "b": "billion", "bn": "billion"}
_COUNTED_UNITS = {
    **{"¢": "cent", "°": "degree", "°c": "degree", "°f": "degree", "mg": "milligram"},
    **{"ml": "milliliter", "kg": "kilo", "km": "kilometer", "lb": "pound", "lbs": "pound"},
    "oz": "ounce",
}
_UNITS = {
    **{"%": "percent", "mm": "millimeter", "ft": "feet", "mph": "miles per hour", "bn": "billion"},
    **{"am": "a.m.", "a.m": "a.m.", "pm": "p.m.", "p.m": "p.m.", "k": "k.", "m": "m.", "b": "b."},
}
_FRACTIONS = {
    **{"1/2": "one half", "1/3": "one third", "2/3": "two thirds"},
    **{"1/4": "one quarter", "3/4": "three quarters"},
}
_DIGIT_BY_DIGIT = frozenset({"187", "212", "213", "312", "313", "411", "718", "911", "90210"})
_LONGEST_CARDINAL = 15  # digits


def say_number(number: re.Match[str]) -> list[str]:
    """The words for a match of NUMBER."""
    sign, suffix = number["sign"], (number["suffix"] or "").lower().lstrip("'")
    digits = number["whole"].replace(",", "")
    if sign == "$.":
        return _money("0", digits, None, "dollar")
    if (currency := _CURRENCIES.get(sign) or _CURRENCIES.get(suffix)) and suffix != "s":
        return _money(digits, number["decimals"], _SCALES.get(suffix), currency)
    if suffix in ("st", "nd", "rd", "th"):
        return _spelt(digits, "ordinal")
    if number["over"]:
        fraction = _FRACTIONS.get(digits + number["over"], "").split()
        said = fraction or _name(digits) + _name(number["over"][1:])
    elif number["minutes"] == "00":
        said = _spelt(digits) + ([] if suffix else ["o'clock"])
    elif number["minutes"]:
        said = _spelt(digits) + _name(number["minutes"])
    elif sign == "." and len(digits) == 1:  # a longer one is a calibre: .45
        said = ["point", *_name(digits)]
    elif number["decimals"] or "," in number["whole"] or suffix in ("%", *_COUNTED_UNITS):
        said = _amount(digits, number["decimals"])
    else:
        said = _name(digits)
    if suffix in ("s", "z"):
        said[-1] = _plural(said[-1])
        said = said[1:] if said[0] == "one" and len(said) == 2 and digits[-2:] == "00" else said
    elif unit := _COUNTED_UNITS.get(suffix):
        said.append(unit if said == ["one"] else _plural(unit))
    return ["number"] * (sign == "#") + said + _UNITS.get(suffix, "").split()


def _money(digits: str, decimals: str | None, scale: str | None, currency: str) -> list[str]:
    if decimals and len(decimals) == 2 and not scale:
        if not digits.strip("0"):
            return [*_spelt(decimals), "cents"]
        if decimals != "00":
            return _spelt(digits) + _name(decimals)  # a price: four ninety-nine
        decimals = None
    said = _amount(digits, decimals) + ([scale] if scale else [])
    return [*said, currency if said == ["one"] or currency == "yen" else _plural(currency)]


def _amount(digits: str, decimals: str | None) -> list[str]:
    return _spelt(digits) + (["point", *_each_digit(decimals)] if decimals else [])


def _name(digits: str) -> list[str]:
    """A bare number is most often a year, a model or an area code: 1999, 747, 305."""
    if digits == "007":
        return ["double", "oh", "seven"]
    if digits in _DIGIT_BY_DIGIT or (digits[0] == "0" and len(digits) > 1):
        return _each_digit(digits)
    if len(digits) in (3, 4):
        return _spelt(digits, "year")
    return _each_digit(digits) if len(digits) > 6 and digits[-3:] != "000" else _spelt(digits)


def _each_digit(digits: str) -> list[str]:
    return [word for digit in digits for word in (["oh"] if digit == "0" else _spelt(digit))]


def _spelt(digits: str, kind: str = "cardinal") -> list[str]:
    from num2words import num2words

    if len(digits) > _LONGEST_CARDINAL:
        return _each_digit(digits)
    return [word for word in re.findall(r"\w+", num2words(int(digits), to=kind)) if word != "and"]


def _plural(word: str) -> str:
    return re.sub("y$", "ie", word) + ("es" if word.endswith("x") else "s")
