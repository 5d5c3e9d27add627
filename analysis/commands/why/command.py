"""`anasim why`: one page on what makes a Path, Leader, condition, seat or card as strong as it is."""

from analysis.commands.whatif.answer import Answer, findings_text, read_games
from analysis.commands.why.accounts import Accounts
from analysis.commands.why.answer import answer
from analysis.commands.why.of_cards import study_card
from analysis.commands.why.of_endgame_cards import study_endgame_card
from analysis.commands.why.of_players import study_player
from analysis.commands.why.page import page_of, typical_text
from analysis.commands.why.study import Study
from analysis.commands.why.subject import ENDGAME, find_subject, rivals_of
from analysis.commands.why.typical import replay_command, typical_game
from analysis.engine import options
from analysis.engine.command import command
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import match_caveats
from analysis.pages.writing import write_page
from simcore.errors import BadInput

GAMES = 20_000


@command(arguments=["name"], strategy=options.EXPERT)
def why(work: Workspace, name: str | int | None = None, games: options.Number | None = None) -> Answer:
    """Find what makes a Path, Leader, condition, seat or card as strong as it is, and how to mend it.

    `games` is for each experiment. The first of the `tables` is `sources`: its VP against its rivals'.
    """
    if name is None:
        raise BadInput('give the NAME of a Path, Leader, condition, seat or card, such as zaida or "seat 1"')
    count, match = read_games(GAMES if games is None else games), work.setup.match()
    subject = find_subject(str(name), match)
    rivals = rivals_of(subject, match.rulebook)
    study = Study(subject, rivals, match, count, Accounts(subject, rivals, match))
    work.begin(match, subject.rule_key, count, games=count)

    experiments = (
        study_endgame_card if subject.kind == ENDGAME else study_card if subject.is_card else study_player
    )
    experiments(work, study)
    study.typical = typical = typical_game(work, subject, match, study.accounts, count)

    report = work.folder and write_page(page_of(study, work.describe(match)), work.folder)
    commands = (
        []
        if not typical
        else [replay_command(typical.stored, typical.game)]
        if typical.stored
        else typical.commands
    )
    details = ["\n".join([typical_text(study), *commands]), *match_caveats(match)]
    tables = study.tables | {"sources": study.tables["sources"].drop(columns="verdict")}
    return Answer(findings_text(answer(study)), tables, report, details)
