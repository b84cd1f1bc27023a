"""Fragments and records with no owner, beside the records of other sources."""

from warsheet.extract.extraction import Extraction
from warsheet.games import GAMES
from warsheet.merge import merge
from warsheet.model.claims import Document, Source
from warsheet.model.drafts import EnhancementDraft, FragmentDraft
from warsheet.normalise import normalise

WICK = "The bearer regains one lost wound at the start of each of your turns, unless it is in the dark."
OTHER = "Enemy units cannot be set up within twelve inches of a friendly model that carries this lantern."
OWNED = "wh40k-10e/lantern-wardens/enhancement/night-watch/everburning-wick"
OWNERLESS = "wh40k-10e/lantern-wardens/enhancement/everburning-wick"


def document(form, date, *drafts):
    extraction = Extraction(GAMES["wh40k-10e"], "Lantern Wardens")
    for line, draft in enumerate(drafts, 1):
        extraction.add(draft, line)
    source = Source(form, form, form, "wh40k-10e", "Lantern Wardens", date, (), {}, {})
    return Document(source, *normalise(extraction, lossy=form == "dump"))


def wick(text=WICK, cost="15", detachment="Night Watch"):
    return EnhancementDraft(name="Everburning Wick", cost=cost, detachment=detachment, flavour=None, text=text)


def merged(exported, dumped):
    documents = [document("export", "2026-01-01", *exported), document("dump", "2026-02-01", dumped)]
    result = merge([one.source for one in documents], documents, [])
    records = {id_: one for id_, one in result.records.items() if one.kind != "detachments"}
    return records, {finding.code for finding in result.findings}


def test_a_named_fragment_joins_its_record_and_its_newer_cost_wins():
    fragment = FragmentDraft("enhancement", None, WICK.replace("of each ", ""), name="Everburning Wick", cost="20")
    records, codes = merged([wick()], fragment)
    assert list(records) == [OWNED] and codes == {"superseded"}
    record = records[OWNED].record
    assert (record["cost"], record["text"], record["lossy"]) == (20, WICK, False)
    assert records[OWNED].provenance()["sources"] == 2


def test_a_nameless_fragment_mends_a_hole():
    records, _ = merged([wick(WICK.replace("the dark", "[…]"))], FragmentDraft(None, None, WICK))
    assert list(records) == [OWNED] and records[OWNED].record["text"] == WICK


def test_a_named_fragment_completes_a_text_that_was_cut_off():
    whole = f"{WICK} {OTHER}"
    records, _ = merged([wick(f"{WICK} […]")], FragmentDraft(None, None, whole, name="Everburning Wick"))
    assert list(records) == [OWNED] and records[OWNED].record["text"] == whole


def test_a_fragment_of_that_name_with_another_text_stays_a_fragment():
    records, _ = merged([wick()], FragmentDraft(None, None, OTHER, name="Everburning Wick", cost="20"))
    assert sorted(one.kind for one in records.values()) == ["enhancements", "fragments"]
    assert records[OWNED].record["cost"] == 15


def test_a_fragment_that_several_records_hold_changes_none():
    fragment = FragmentDraft(None, None, WICK, name="Everburning Wick", cost="20")
    records, codes = merged([wick(), wick(detachment="Harbour Patrol")], fragment)
    assert [one.record["cost"] for one in records.values()] == [15, 15] and codes == {"skipped"}


def test_a_record_with_no_owner_joins_the_namesake_with_its_text():
    records, _ = merged([wick(), wick(OTHER, detachment="Harbour Patrol")], wick(cost="20", detachment=None))
    assert len(records) == 2 and records[OWNED].record["cost"] == 20


def test_a_record_with_no_owner_and_another_text_overwrites_no_namesake():
    records, codes = merged([wick()], wick(OTHER, "20", detachment=None))
    assert list(records) == [OWNED] and records[OWNED].record["text"] == WICK and codes == {"unidentified"}


def test_a_record_with_no_owner_and_no_namesake_is_published():
    records, _ = merged([], wick(detachment=None))
    assert (records[OWNERLESS].record["detachment"], records[OWNERLESS].record["cost"]) == (None, 15)
