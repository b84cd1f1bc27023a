"""What army lists of every game share: their footers, and the signs of the forms that are not read."""

import re

FOOTER = re.compile(r"(?:Exported|Created) with\b", re.IGNORECASE)
VERSION_LINE = re.compile(r"(?:App|Data|Server)(?: Version)?: ?v?\d", re.IGNORECASE)

_AS_TEXT = "export it from the official app, or from New Recruit as text"
_IN_ENGLISH = "set the app to English, and export it again"
ZIP_START = b"PK\x03\x04"
ZIPPED = f"is a zip, such as a .rosz roster; {_AS_TEXT}"
# Each sign is looked for in the list's lines, without their bullets.
OTHER_FORMS = {
    re.compile(sign, re.IGNORECASE | re.MULTILINE): refusal
    for sign, refusal in (
        (r"^Created with War ?Organ|\(\d/\d Detachment Points\)$", f"is a War Organ list; {_AS_TEXT}"),
        (
            r"^Created with List ?Forge|^E: \w"
            r"|\(\d{1,5} Points\)\n(?:Epic Hero|Character|Battleline|Infantry|Vehicle):$",
            f"is a ListForge list; {_AS_TEXT}",
        ),
        (r"^Created with BattleScribe|^\+ Configuration \+$", f"is a BattleScribe list; {_AS_TEXT}"),
        (
            r"^(?:Exporté avec|Créé avec|(?<=\n)Force de Frappe|Seigneur de Guerre|Unités Attachées|Régiment\b)"
            r"|^PERSONNAGES$|Points? de Détachement",
            f"is in French; {_IN_ENGLISH}",
        ),
        (r"^(?:Exportiert mit|Erstellt mit|Kriegsherr$)|\d Punkte\)", f"is in German; {_IN_ENGLISH}"),
        (r"^(?:Exportad[oa] con|Cread[oa] con|Señor de la guerra$)|\d puntos\)", f"is in Spanish; {_IN_ENGLISH}"),
        (r"^(?:Esportat[oa] con|Creat[oa] con)|\d punti\)", f"is in Italian; {_IN_ENGLISH}"),
    )
}
# These are told by how the file starts, before it is cut into lines.
OTHER_FILES = {
    re.compile(r"\s*<(?:\?xml|roster\b)"): f"is XML, such as a .ros roster; {_AS_TEXT}",
    re.compile(r'\s*(?:\[\s*)?\{\s*"'): f"is JSON; {_AS_TEXT}",
    re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE): f"is a web page; {_AS_TEXT}",
}
