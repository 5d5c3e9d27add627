"""The trials of Perseverance: a campaign, and the same campaign with one thing drawn or valued anew."""

from simcore.config.schema import Table
from simcore.jit import entry, kernel
from simcore.jit.primitives import assign, has, members, size
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive, game_key
from simcore.studies.perseverance import scoring
from simcore.studies.perseverance.episodes import Source, copy_episode, draw_episode, source_of
from simcore.studies.perseverance.scoring import (
    EPISODES,
    MAX_PLAYERS,
    Campaign,
    Episode,
    Log,
    Rules,
    score_campaign,
)
from simcore.studies.trials import BATCH_TRIALS, Trials

CARD_FOLLOWERS = (0, 10, 20, 40, 80, 160)  # the worths of a Setup card that are tried
_WORTHS = len(CARD_FOLLOWERS)
_OWN, _AGAIN, _UNRELATED, _SKILLS, _LOGGED, _WORTH = range(6)  # sources of chance
_ANY = -1


class Setting(Record):
    rules: Rules
    card_followers: int
    tried: Row[int] = row(len(CARD_FOLLOWERS))
    source: Source


class GameRow(Record):
    game: Wide
    tried_followers: int
    last_wins_tried: float  # the last player after Episode 1, with Setup cards of that worth


class Fate(Record):
    """What became of those who were first and last after an Episode. Players who tie are averaged."""

    leader_wins: float
    leader_caught: float  # somebody else has as much Glory after a later Episode
    last_wins: float


class EpisodeRow(Record):
    game: Wide
    episode: int
    lead: int
    winner_changes: int  # when this Episode is drawn again
    campaign: Fate
    unrelated: Fate  # in a campaign whose Episodes are drawn independently


class PlayerRow(Record):
    game: Wide
    player: int
    glory: Row[int] = row(EPISODES)
    milestones: int
    win: float


class Trial(Record):
    games: GameRow
    episodes: Row[EpisodeRow] = row(EPISODES)
    players: Row[PlayerRow] = row(MAX_PLAYERS)


class Batch(Record):
    trials: Row[Trial] = row(BATCH_TRIALS)
    campaign: Campaign
    kept: Episode
    log: Log


@kernel
def _draw(setting: Setting, batch: Batch, number: int, key: int, skills: int, logged: int) -> None:
    """Fill in one Episode: of the `logged` campaign, or of _ANY with its players mixed."""
    rules, source, episode = setting.rules, setting.source, batch.campaign.episodes[number]
    draw_episode(rules, source, number, derive(key, 0), skills, episode)
    if source.logged:
        told = source.campaigns[below(derive(key, 1), source.logged) if logged == _ANY else logged]
        copy_episode(rules, source, told.episodes[number], derive(key, 2), logged == _ANY, episode)


@kernel
def _at_the_end(rules: Rules, log: Log, number: int, sign: int) -> int:
    """The set of players with the most Glory after an Episode, or with `sign` -1 the least."""
    best, found = sign * log.players[0].totals[number], 0
    for player in range(rules.players):
        total = sign * log.players[player].totals[number]
        if total > best:
            best, found = total, 0
        found |= (total == best) << player
    return found


@kernel
def _win_of(log: Log, players: int) -> float:
    return size(players & log.winners) / (size(players) * size(log.winners))


@kernel
def _follow(rules: Rules, log: Log, number: int, fate: Fate) -> None:
    leaders, caught = _at_the_end(rules, log, number, 1), 0
    for leader in members(leaders):
        for later in range(number + 1, EPISODES):
            caught |= (_at_the_end(rules, log, later, 1) != 1 << leader) << leader
    fate.leader_wins, fate.leader_caught = _win_of(log, leaders), size(caught) / size(leaders)
    fate.last_wins = _win_of(log, _at_the_end(rules, log, number, -1))


@kernel
def _lead(rules: Rules, log: Log, number: int) -> int:
    best = second = 0
    for player in range(rules.players):
        total = log.players[player].totals[number]
        best, second = max(best, total), max(second, min(best, total))
    return best - second


@kernel
def _play_trial(setting: Setting, batch: Batch, key: int, trial: Trial) -> None:
    rules, campaign, log = setting.rules, batch.campaign, batch.log
    skills, logged = derive(key, _SKILLS), below(derive(key, _LOGGED), setting.source.logged)
    for number in range(EPISODES):
        _draw(setting, batch, number, derive(derive(key, _OWN), number), skills, logged)
    score_campaign(rules, campaign, setting.card_followers, log)
    winners = log.winners
    for player in range(rules.players):
        told = trial.players[player]
        told.player, told.milestones = player + 1, log.players[player].milestones
        told.win = has(winners, player) / size(winners)
        assign(told.glory, log.players[player].totals)
    for number in range(EPISODES):
        trial.episodes[number].episode, trial.episodes[number].lead = number + 1, _lead(rules, log, number)
        _follow(rules, log, number, trial.episodes[number].campaign)

    trial.games.tried_followers = setting.tried[below(derive(key, _WORTH), _WORTHS)]
    score_campaign(rules, campaign, trial.games.tried_followers, log)
    trial.games.last_wins_tried = _win_of(log, _at_the_end(rules, log, 0, -1))

    for number in range(EPISODES):
        assign(batch.kept, campaign.episodes[number])
        _draw(setting, batch, number, derive(derive(key, _AGAIN), number), skills, _ANY)
        score_campaign(rules, campaign, setting.card_followers, log)
        trial.episodes[number].winner_changes = log.winners != winners
        assign(campaign.episodes[number], batch.kept)

    for number in range(EPISODES):
        own = derive(derive(key, _UNRELATED), number)
        _draw(setting, batch, number, own, derive(own, _SKILLS), _ANY)
    score_campaign(rules, campaign, setting.card_followers, log)
    for number in range(EPISODES):
        _follow(rules, log, number, trial.episodes[number].unrelated)


@entry
def play(setting: Setting, batch: Batch, seed: int, first: int, count: int) -> int:
    for place in range(count):
        _play_trial(setting, batch, game_key(seed, first + place), batch.trials[place])
    return count


def players_of(values: Table) -> int:
    return int((values.get("log") or values["campaign"])["players"])


def trials(values: Table) -> Trials:
    rules, worth = scoring.pack(values, players_of(values)), values["campaign"]["setup_card_followers"]
    setting = Setting(rules, worth, CARD_FOLLOWERS, source_of(values))
    return Trials(play, setting, Batch, rows={"players": rules.players})
