"""How an Episode turns out: drawn from distributions, and from logged plays as far as those tell."""

import math

from simcore.config.schema import Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear, has, members
from simcore.jit.record import Record, Row, row
from simcore.runtime.chance import below, derive, one_of
from simcore.studies.perseverance.plays import MAX_CAMPAIGNS, PARTS
from simcore.studies.perseverance.scoring import (
    EPISODES,
    LAST,
    MILESTONES,
    Campaign,
    Episode,
    Play,
    Rules,
    count_achievements,
)

_TURN_ORDER, _ACHIEVEMENTS, _PLAY_GLORY, _CARD_GLORY, _MILESTONES, _FINAL_GLORY, _TOKENS = range(len(PARTS))
_DISSENTER, _SHARED = 4, 5  # sources of chance, after the players'
_BELL_SCALE = math.sqrt(3) / 65536


class Bell(Record):
    mean: int
    spread: int


class Outlook(Record):
    """The distributions of one Episode."""

    followers: Bell
    play_glory: Bell
    card_glory: Bell
    final_glory: Bell
    milestones: int  # the set on offer


class Source(Record):
    skill: float  # this and the next are weights whose squares add up to 1
    luck: float
    marked_percent: int
    milestone_percent: int
    most_tokens: int
    outlooks: Row[Outlook] = row(EPISODES)
    parts: int  # the set of PARTS that the log tells
    logged: int
    campaigns: Row[Campaign] = row(MAX_CAMPAIGNS)


def source_of(values: Table) -> Source:
    example, log = values["example"], values.get("log") or {"parts": (), "campaigns": ()}
    share = example["skill_percent"] / 100
    source = Source(math.sqrt(share), math.sqrt(1 - share), logged=len(log["campaigns"]))
    for name in ("marked_percent", "milestone_percent", "most_tokens"):
        setattr(source, name, example[name])
    for number, outlook in enumerate(source.outlooks):
        for name in ("followers", "play_glory", "card_glory"):
            setattr(outlook, name, Bell(example[name]["mean"][number], example[name]["spread"][number]))
        outlook.milestones = sum(1 << bit for bit, of in enumerate(MILESTONES.values()) if of == number + 1)
    source.outlooks[LAST].final_glory = Bell(**example["final_glory"])
    source.parts = sum(1 << PARTS.index(part) for part in log["parts"])
    for campaign, episodes in zip(source.campaigns, log["campaigns"], strict=False):
        for episode, told in zip(campaign.episodes, episodes, strict=True):
            episode.dissenter = Play(tokens=tuple(told["dissenter_tokens"]))
            for player, play in enumerate(told["plays"]):
                episode.plays[player] = Play(**play | {"tokens": tuple(play["tokens"])})
    return source


@kernel
def _bell(key: int) -> float:
    """Nearly normal, with mean 0 and variance 1: the sum of four even draws."""
    total = (key & 65535) + (key >> 16 & 65535) + (key >> 32 & 65535) + (key >> 48 & 65535)
    return (total - 2 * 65535) * _BELL_SCALE


@kernel
def _amount(source: Source, bell: Bell, skill: float, key: int) -> int:
    return max(0, int(bell.mean + bell.spread * (source.skill * skill + source.luck * _bell(key)) + 0.5))


@kernel
def _draw_tiles(rules: Rules, source: Source, number: int, key: int, play: Play) -> None:
    for tile in range(rules.tiles):
        if number == LAST:
            play.tokens[tile] = below(derive(key, tile), source.most_tokens + 1)
        else:
            play.marks |= (below(derive(key, tile), 100) < source.marked_percent) << tile


@kernel
def _copy_logged(rules: Rules, parts: int, told: Play, key: int, play: Play) -> None:
    play.followers = told.followers
    if has(parts, _TURN_ORDER):
        play.turn_order = told.turn_order
    if has(parts, _ACHIEVEMENTS):  # a log has only how many, so which they are is drawn
        play.achievements, play.marks = told.achievements, 0
        for mark in range(told.achievements):
            play.marks |= 1 << one_of(derive(key, mark), (1 << rules.tiles) - 1 & ~play.marks)
    if has(parts, _PLAY_GLORY):
        play.play_glory = told.play_glory
    if has(parts, _CARD_GLORY):
        play.card_glory = told.card_glory
    if has(parts, _MILESTONES):
        play.milestones = told.milestones
    if has(parts, _FINAL_GLORY):
        play.final_glory = told.final_glory
    if has(parts, _TOKENS):
        assign(play.tokens, told.tokens)


@kernel
def draw_episode(rules: Rules, source: Source, number: int, key: int, skills: int, episode: Episode) -> None:
    """From the distributions. `skills` is the key of what stays with each player."""
    clear(episode)
    outlook, seats = source.outlooks[number], (1 << rules.players) - 1
    for player in range(rules.players):
        play, own, skill = episode.plays[player], derive(key, player), _bell(derive(skills, player))
        play.followers = _amount(source, outlook.followers, skill, derive(own, 0))
        play.play_glory = _amount(source, outlook.play_glory, skill, derive(own, 1))
        play.card_glory = _amount(source, outlook.card_glory, skill, derive(own, 2))
        play.final_glory = _amount(source, outlook.final_glory, skill, derive(own, 3))
        play.turn_order = one_of(derive(own, 4), seats)
        seats ^= 1 << play.turn_order
        _draw_tiles(rules, source, number, derive(own, 5), play)
    if rules.players == 2:
        _draw_tiles(rules, source, number, derive(key, _DISSENTER), episode.dissenter)
    for player in range(rules.players):
        episode.plays[player].achievements = count_achievements(rules, episode, player)
    for milestone in members(outlook.milestones):
        luck = derive(key, _SHARED + milestone)
        if below(derive(luck, 0), 100) < source.milestone_percent:
            episode.plays[below(derive(luck, 1), rules.players)].milestones |= 1 << milestone


@kernel
def copy_episode(
    rules: Rules, source: Source, told: Episode, key: int, mixed: bool, episode: Episode
) -> None:
    """Lay a logged Episode over a drawn one. If `mixed`, its plays go to the players at random."""
    left = (1 << rules.players) - 1
    for player in range(rules.players):
        own = derive(key, player)
        other = one_of(own, left) if mixed else player
        left ^= 1 << other
        _copy_logged(rules, source.parts, told.plays[other], own, episode.plays[player])
    if has(source.parts, _TOKENS):
        assign(episode.dissenter.tokens, told.dissenter.tokens)
