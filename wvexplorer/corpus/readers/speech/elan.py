"""ELAN's annotation files. Their date is that of the annotation, not of the speech, and is not read."""

from collections.abc import Iterator
from typing import Any

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.markup import parsed_xml
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.speech.tiers import Tier, tier_documents


def read(source: Source) -> Iterator[Document]:
    root = parsed_xml(source.whole_text().encode(), source.name)
    slots = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE", "") for slot in root.iter("TIME_SLOT")}
    seconds = {slot: int(value) / 1000 for slot, value in slots.items() if value.isdecimal()}
    types = root.iter("LINGUISTIC_TYPE")
    coded = {each.get("LINGUISTIC_TYPE_ID") for each in types if each.get("CONTROLLED_VOCABULARY_REF")}

    def label(annotation: Any) -> tuple[float, float, str]:
        start, end = (seconds.get(annotation.get(f"TIME_SLOT_REF{side}"), 0) for side in (1, 2))
        return start, end, annotation.findtext("ANNOTATION_VALUE", "")

    elements, tiers = root.findall("TIER"), {}
    for element in elements:
        name, kind = element.get("TIER_ID", ""), element.get("LINGUISTIC_TYPE_REF", "")
        labels = [label(annotation) for annotation in element.iterfind("ANNOTATION/*")]
        tiers[name] = Tier(name, labels, element.get("PARTICIPANT", ""), kind, coded=kind in coded)
    for element in elements:
        tiers[element.get("TIER_ID", "")].parent = tiers.get(element.get("PARENT_REF"))
    return tier_documents(list(tiers.values()), source)
