"""Where the user left off: the variant last worked on, and what was typed in forms and not saved."""

from typing import Any

from analysis.lab.bench.editing import Draft
from analysis.lab.opened import Lab
from analysis.lab.stored import read_stored, write_stored
from analysis.lab.variants import PRINTED
from simcore.errors import BadInput

_PLACE = "bench.json"
Drafts = dict[tuple[str, str], Draft]  # by variant and card


def _content(data: Any) -> tuple[str, Drafts]:
    drafts = {
        (str(each["variant"]), str(each["card"])): Draft(
            *({key: str(text) for key, text in each[part].items()} for part in Draft._fields)
        )
        for each in data["drafts"]
    }
    return str(data["last"]), drafts


class Memory:
    """One of the lab's services. `drafts` is replaced and never changed, since pages read it at any time."""

    def __init__(self, lab: Lab) -> None:
        self._folder, self.problem = lab.folder, ""
        try:
            stored = read_stored(lab.folder, _PLACE, _content)
        except BadInput as error:
            stored, self.problem = None, f"{error}, so text that was typed and not saved cannot be shown"
        self.last, self.drafts = stored or (PRINTED, {})

    def worked_on(self, variant: str) -> None:
        self._keep(variant, self.drafts)

    def typed(self, variant: str, card: str, draft: Draft | None) -> None:
        others = {key: each for key, each in self.drafts.items() if key != (variant, card)}
        self._keep(variant, others | {(variant, card): draft}) if draft else self._keep(self.last, others)

    def renamed(self, old: str, new: str | None) -> None:
        """To None, if it was deleted."""
        drafts = {(new if name == old else name, card): each for (name, card), each in self.drafts.items()}
        kept = {(name, card): each for (name, card), each in drafts.items() if name is not None}
        self._keep(new or PRINTED if self.last == old else self.last, kept)

    def _keep(self, last: str, drafts: Drafts) -> None:
        if (last, drafts) == (self.last, self.drafts):
            return
        rows = [{"variant": name, "card": card, **each._asdict()} for (name, card), each in drafts.items()]
        write_stored(self._folder, _PLACE, {"last": last, "drafts": rows}, over_unread=bool(self.problem))
        self.last, self.drafts, self.problem = last, drafts, ""
