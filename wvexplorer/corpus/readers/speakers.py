"""The persons and parties that TEI lists, in a header or in files of their own, for the speeches that name them."""

import re
from dataclasses import dataclass
from typing import Any

from wvexplorer.corpus.readers.markup import XML, find_all, plain, tag_of
from wvexplorer.corpus.readers.tei_header import name_of

_PARTY_ROLES = ("parliamentaryGroup", "politicalParty", "politicalGroup", "party")  # the first that a person has counts
_PARTY_ID = re.compile(r"(?:parliamentaryGroup|politicalParty|politicalGroup|party|group|pp|pg)[._]", re.IGNORECASE)
_TRAITS = ("sex", "gender", "age", "ageGroup", "dialect", "soc", "role")


@dataclass(frozen=True)
class _Affiliation:
    organisation: str  # an identifier, or empty where only the name is written
    name: str
    start: str
    end: str

    def holds(self, date: str) -> bool:
        """Dates may be years or days, so they are compared as far as both go."""
        return self.start[: len(date)] <= date[: len(self.start)] and date[: len(self.end)] <= self.end[: len(date)]


class Speakers:
    def __init__(self) -> None:
        self._persons: dict[str, Any] = {}
        self._organisations: dict[str, tuple[str, str]] = {}  # role and name

    def __contains__(self, who: str) -> bool:
        return who in self._persons

    def add(self, root: Any) -> None:
        for person in root.iter("{*}person", "{*}personGrp"):
            if identifier := person.get(XML + "id") or person.get("id"):
                self._persons[identifier] = person
        for organisation in root.iter("{*}org"):
            names = sorted(find_all(organisation, "orgName"), key=lambda name: name.get("full") not in ("abb", "init"))
            name = plain(names[0]) if names else ""
            self._organisations[organisation.get(XML + "id")] = organisation.get("role", ""), name

    def describe(self, who: str, date: str) -> dict[str, str]:
        """With the party that the person was in on that date."""
        if (person := self._persons.get(who)) is None:
            return {"speaker": who}
        affiliations = map(_affiliation, find_all(person, "affiliation"))
        date = date if re.match(r"\d{4}(?:-|$)", date) else ""
        ranked = [party for each in affiliations if each.holds(date) and (party := self._party(each))]
        parties = dict.fromkeys(name for rank, name in ranked if rank == min(ranked)[0])
        return {"speaker": who, **_traits(person), "party": "; ".join(parties)}

    def _party(self, affiliation: _Affiliation) -> tuple[int, str] | None:
        identifier = affiliation.organisation
        role, name = self._organisations.get(identifier, ("", ""))
        prefix = _PARTY_ID.match(identifier)
        name = name or affiliation.name or identifier[prefix.end() if prefix else 0 :]
        if role in _PARTY_ROLES:
            return _PARTY_ROLES.index(role), name
        return (len(_PARTY_ROLES), name) if name and (prefix or not identifier) else None


def _traits(person: Any) -> dict[str, str]:
    traits = {name: person.get(name) for name in _TRAITS if person.get(name)}
    traits |= {tag_of(child): child.get("value") or plain(child) for child in person if tag_of(child) in _TRAITS}
    return {"speaker name": name_of(person), **traits} if find_all(person, "persName") else traits


def _affiliation(element: Any) -> _Affiliation:
    start, end = element.get("from") or element.get("notBefore"), element.get("to") or element.get("notAfter")
    names = find_all(element, "orgName") or ([] if find_all(element, "roleName") else [element])
    name = plain(names[0]) if names else ""
    return _Affiliation(element.get("ref", "").rpartition("#")[2], name, (start or "")[:10], (end or "")[:10])
