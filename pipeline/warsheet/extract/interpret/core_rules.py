"""The core rules page, in either game: each heading with text under it is a rule."""

from warsheet.extract.interpret.coverage import covered
from warsheet.extract.outline import Box, Chapter, Level, Results
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import PICTURE_KEYS
from warsheet.model.drafts import FragmentDraft, LooseAbilityDraft, RuleDraft
from warsheet.names import fold, title_case

_OPENING = "Introduction"  # tells the text that opens a section from an earlier rule of the same name


def interpret_core_rules(chapters: list[Chapter], results: Results) -> None:
    boxes: list[Box] = []
    rules: list[Chapter] = []
    for chapter in covered(chapters, results):
        if chapter.key in PICTURE_KEYS:
            results.skip(chapter.place)
        elif boxes and (longer := _with_more_text(boxes[-1], chapter)):
            boxes[-1] = longer
            results.use(chapter.place)
        elif chapter.title:
            rules.append(chapter)
        boxes += chapter.boxes
    for draft, place in boxes:
        results.keep(draft._replace(core=True) if isinstance(draft, LooseAbilityDraft) else draft, place)
    _keep_rules(rules, {_name_key(draft.name) for draft, _ in boxes if isinstance(draft, RuleDraft)}, results)


def _name_key(heading: str) -> str:
    return fold(rule_name_parts(heading)[1])


def _with_more_text(box: Box, chapter: Chapter) -> Box | None:
    """11th edition can repeat an ability's name under its box, to add a sentence."""
    if not (isinstance(box.draft, RuleDraft) and chapter.title and chapter.text):
        return None
    if rule_name_parts(chapter.title)[0] or _name_key(box.draft.name) != _name_key(chapter.title):
        return None
    return box._replace(draft=box.draft._replace(text="\n\n".join(filter(None, (box.draft.text, chapter.text)))))


def _keep_rules(chapters: list[Chapter], taken: set[str], results: Results) -> None:
    """A name can stand twice. "Fights First" is an ability, so the step of that name is named after its section."""
    section = ""
    for chapter in chapters:
        title, is_section = chapter.title or "", chapter.level <= Level.LISTED
        number, name = rule_name_parts(title)
        if chapter.text and chapter.level is Level.UNKNOWN:
            results.keep(FragmentDraft("rule", chapter.flavour, chapter.text, name=name), chapter.place)
        elif chapter.text:
            qualified = f"{number}. " * bool(number) + f"{name} ({_OPENING if is_section else section})"
            draft = RuleDraft(qualified if fold(name) in taken else title, "core", chapter.flavour, chapter.text)
            results.keep(draft, chapter.place)
            taken.add(fold(name))
        else:
            results.use(chapter.place)
        section = title_case(name) if is_section else section
