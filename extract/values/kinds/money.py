"""Sums of money. They keep their currency, since an exchange rate would be a guess."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from extract.text.lexicon import spellings, word_list
from extract.text.patterns import any_of, plain_phrase
from extract.values.context import Context
from extract.values.namesakes import event_places
from extract.values.quantities import Quantity
from extract.values.value import Fields, present, spaced

_CODES = """
USD EUR GBP JPY CNY INR AUD CAD NZD CHF BRL MXN ARS CLP COP PHP IDR PKR BDT NPR LKR KRW TWD HKD THB VND MYR
ZAR KES UGX NGN MWK XOF XAF XPF"""
# A sign may stand before the number or after it. Several currencies share some: see `_currency`.
_SIGNS = {
    **{code: code for code in _CODES.split()},
    "$|us$|us $|u.s.$|u.s. $|u$s|u$d|$us|$ us": "USD",
    "a$|au$|aus$|aus $|aud$|$a|$au|$aud": "AUD",
    "c$|ca$|can$|cad$|$ ca|$ can": "CAD",
    "nz$|nz $|$nz": "NZD",
    "hk$": "HKD",
    "nt$": "TWD",
    "r$": "BRL",
    "mx$": "MXN",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "rmb": "CNY",
    "₹": "INR",
    "rs|rs.": "? INR PKR NPR LKR MUR",
    "₱": "PHP",
    "₩": "KRW",
    "₺": "TRY",
    "₦": "NGN",
    "rp": "IDR",
    "sh|shs": "? KES UGX TZS",
    "ksh": "KES",
    "fcfa": "? XOF",
}


@cache
def _currencies(lang: str) -> dict[str, str]:
    return spellings(_SIGNS) | word_list(lang, "currency")


@cache
def _any_currency(lang: str) -> str:
    return any_of(_currencies(lang))


@cache
def _mention(lang: str) -> str:
    sum_after_sign = rf"{any_of(spellings(_SIGNS))}\s?{{sum}}(?:(?:\s?-\s?| {{to}} )[$€£]?{{sum}})?"
    return rf"{{start}}({sum_after_sign}|(?:{{sum}}|{{amount}})(?: {{of}})?~{_any_currency(lang)})"


def _currency(choices: str, context: Context) -> str | None:
    """Of the codes that share a name, the one of the event's country, else the first. "?" stands for none.

    A currency's code starts with its country's.
    """
    usual, *others = choices.split()
    countries = [place.country for place in event_places(context, limit=3)] if others else []
    code = next((code for country in countries for code in others if code[:2] == country), usual)
    return None if code == "?" else code


@dataclass(frozen=True, kw_only=True)
class Money(Quantity):
    """A sum. `currency` is an ISO 4217 code, or None if the article does not say whose pesos they are."""

    kind = "money"
    mention_starts = "amount_start"
    usual_types = ("money",)

    currency: str | None = None

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return _mention(lang)

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        """The currency may also stand just before the mention, or just after it."""
        words, before, after = context.words(start, end), context.before(start), context.after(end)
        named = f"(?:(?<![a-z])|(?![a-z]))(?P<name>{_any_currency(context.lang)})"
        within = list(context.pattern(named).finditer(words))
        # In "$5 million Canadian dollars", the last says most.
        found = (
            (within[-1] if within else None)
            or context.pattern(f"{named}$").search(before[-8:])
            or context.pattern(rf"(?:{{of}}\s?)?{named}").match(after)
        )
        currency = (
            _currency(_currencies(context.lang)[plain_phrase(found["name"])], context) if found else None
        )
        words = context.pattern(named).sub("", words).strip()
        if words in word_list(context.lang, "indefinite"):
            words = "1"
        money = cls.from_words(words, before, after, context, float, whole=True)
        return replace(money, currency=currency)

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        return replace(super().from_json(filler), currency=filler.get("currency"))

    @property
    def details(self) -> Fields:
        return present(currency=self.currency) | super().details

    @property
    def label(self) -> str:
        if self.amount is None:
            return self.wording
        return spaced(self.qualifier, f"{self.amount:,.2f}".removesuffix(".00"), self.currency)

    @property
    def key(self) -> str:
        return json.dumps([self.amount, self.currency]) if self.is_known else self._unknown_key

    def distance(self, other: Self) -> float | None:
        """Sums in two currencies cannot be compared."""
        return super().distance(other) if self.currency == other.currency else None
