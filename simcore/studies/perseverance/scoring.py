"""The Glory of a campaign, from what each player did in each Episode."""

from simcore.config.schema import Table
from simcore.jit import kernel
from simcore.jit.primitives import clear, has, lowest, size
from simcore.jit.record import Record, Row, row

EPISODES, MAX_PLAYERS, MAX_TILES, MAX_STEPS = 4, 4, 5, 8
LAST = EPISODES - 1
MILESTONES = {"explorer": 2, "archeologist": 3, "admiral": 4, "warchief": 4}  # each with its Episode
MILESTONE_COUNT = len(MILESTONES)


class Rules(Record):
    players: int
    tiles: int  # Achievements, each with a Setup card or a Conclusion card
    governor: Row[int] = row(EPISODES)
    advantage: Row[int] = row(MAX_STEPS)  # the least lead for each Glory, and then zeros
    milestones: Row[int] = row(MILESTONE_COUNT)
    most_achievements: int
    catch_up_gap: int
    conclusion_most: int
    conclusion_second: int
    exact_gap: bool
    picks_setup_cards: bool
    second_after_tie: bool


class Play(Record):
    """One player's Episode."""

    followers: int
    turn_order: int
    marks: int  # a set of tiles
    achievements: int  # those that count for Most Achievements
    play_glory: int
    card_glory: int
    milestones: int  # a set, without Governor
    final_glory: int
    tokens: Row[int] = row(MAX_TILES)


class Episode(Record):
    plays: Row[Play] = row(MAX_PLAYERS)
    dissenter: Play


class Campaign(Record):
    episodes: Row[Episode] = row(EPISODES)


class Standing(Record):
    followers: int  # in the latest Episode
    glory: int
    milestones: int
    setup_cards: int  # for the next Episode
    totals: Row[int] = row(EPISODES)  # the last is the Final Campaign score


class Log(Record):
    players: Row[Standing] = row(MAX_PLAYERS)
    winners: int


def pack(values: Table, players: int) -> Rules:
    glory, readings = dict(values["glory"]), values["readings"]
    advantage, advantage_2p = glory.pop("advantage"), glory.pop("advantage_2p")
    return Rules(
        players=players,
        tiles=5 if players == 4 else 4,
        governor=tuple(glory.pop("governor")),
        advantage=tuple(advantage_2p if players == 2 else advantage),
        milestones=tuple(values["milestones"].values()),
        exact_gap=readings["catch_up_2p"] == "exactly",
        picks_setup_cards=players > 2 or readings["setup_cards_2p"],
        second_after_tie=readings["second_after_tie"],
        **glory,
    )


@kernel
def count_achievements(rules: Rules, episode: Episode, player: int) -> int:
    """With two players, a tile counts only if nobody else has marked it."""
    marks = episode.plays[player].marks
    if rules.players == 2:
        marks &= ~episode.plays[1 - player].marks & ~episode.dissenter.marks
    return size(marks)


@kernel
def advantage(rules: Rules, lead: int) -> int:
    glory = 0
    for step in range(MAX_STEPS):
        glory += 0 < rules.advantage[step] <= lead
    return glory


@kernel
def _governor(rules: Rules, episode: Episode, number: int, log: Log) -> None:
    """All with the most Followers have its Glory, and the latest of them in turn order has the card."""
    holder = 0
    for player in range(1, rules.players):
        ahead = log.players[player].followers - log.players[holder].followers
        if ahead > 0 or (ahead == 0 and episode.plays[player].turn_order > episode.plays[holder].turn_order):
            holder = player
    log.players[holder].milestones += 1
    for player in range(rules.players):
        if log.players[player].followers == log.players[holder].followers:
            log.players[player].glory += rules.governor[number]


@kernel
def _next_picker(episode: Episode, log: Log, waiting: int, by_followers: bool) -> int:
    """The one with the fewest Followers, if they count, and then the latest in turn order."""
    picker = lowest(waiting)
    for player in range(MAX_PLAYERS):
        behind = (log.players[picker].followers - log.players[player].followers) * by_followers
        later = episode.plays[player].turn_order > episode.plays[picker].turn_order
        if has(waiting, player) and (behind > 0 or (behind == 0 and later)):
            picker = player
    return picker


@kernel
def _deal_setup_cards(episode: Episode, log: Log, waiting: int, cards: int, by_marks: bool) -> int:
    """Each waiting player takes a card if they can. The cards are all alike here. Gives those left."""
    while waiting:
        picker = _next_picker(episode, log, waiting, by_marks)
        waiting ^= 1 << picker
        allowed = cards & episode.plays[picker].marks if by_marks else cards
        if allowed:
            cards ^= 1 << lowest(allowed)
            log.players[picker].setup_cards += 1
    return cards


@kernel
def _most_achievements(rules: Rules, episode: Episode, log: Log) -> None:
    if rules.players == 2 and episode.plays[0].achievements == episode.plays[1].achievements:
        return
    most = 1
    for player in range(rules.players):
        most = max(most, episode.plays[player].achievements)
    for player in range(rules.players):
        if episode.plays[player].achievements == most:
            log.players[player].glory += rules.most_achievements


@kernel
def _catching_up(rules: Rules, log: Log) -> int:
    """The set of players who may take the catch-up card."""
    if rules.players == 2:
        gap = log.players[0].glory - log.players[1].glory
        enough = abs(gap) == rules.catch_up_gap if rules.exact_gap else abs(gap) >= rules.catch_up_gap
        return enough << (gap > 0)
    least, last = log.players[0].glory, 0
    for player in range(rules.players):
        least = min(least, log.players[player].glory)
    for player in range(rules.players):
        last |= (log.players[player].glory == least) << player
    return last


@kernel
def _conclusion(rules: Rules, episode: Episode, tile: int, log: Log) -> None:
    dissenter = episode.dissenter.tokens[tile] if rules.players == 2 else 0
    counts = 1 << dissenter  # the set of the counts on the card
    for player in range(rules.players):
        counts |= 1 << episode.plays[player].tokens[tile]
    for player in range(rules.players):
        own = episode.plays[player].tokens[tile]
        ahead = 1 * (dissenter > own)
        for other in range(rules.players):
            ahead += episode.plays[other].tokens[tile] > own
        if own and not ahead:
            log.players[player].glory += rules.conclusion_most + own + dissenter
        elif own and (size(counts >> own + 1) if rules.second_after_tie else ahead) == 1:
            log.players[player].glory += rules.conclusion_second


@kernel
def score_episode(rules: Rules, episode: Episode, number: int, card_followers: int, log: Log) -> None:
    """`card_followers` is what each Setup card from the Episode before is taken to be worth."""
    fewest = 1 << 30
    for player in range(rules.players):
        play, standing = episode.plays[player], log.players[player]
        standing.followers, standing.setup_cards = play.followers + card_followers * standing.setup_cards, 0
        fewest = min(fewest, standing.followers)
        standing.glory += play.play_glory + play.card_glory + play.final_glory
        standing.milestones += size(play.milestones)
        for milestone in range(MILESTONE_COUNT):
            standing.glory += rules.milestones[milestone] * has(play.milestones, milestone)
    _governor(rules, episode, number, log)
    if number == LAST:
        for tile in range(rules.tiles):
            _conclusion(rules, episode, tile, log)
    else:
        pickers = ((1 << rules.players) - 1) * rules.picks_setup_cards
        cards = _deal_setup_cards(episode, log, pickers, (1 << rules.tiles) - 1, True)
        for player in range(rules.players):
            log.players[player].glory += advantage(rules, log.players[player].followers - fewest)
        _most_achievements(rules, episode, log)
        _deal_setup_cards(episode, log, _catching_up(rules, log), cards, False)
    for player in range(rules.players):
        log.players[player].totals[number] = log.players[player].glory


@kernel
def find_winners(rules: Rules, log: Log) -> None:
    """The most Glory wins, then the most Milestones, and otherwise the victory is shared."""
    best = -1
    for player in range(rules.players):
        score = log.players[player].glory << 8 | log.players[player].milestones
        if score > best:
            best, log.winners = score, 0
        log.winners |= (score == best) << player


@kernel
def score_campaign(rules: Rules, campaign: Campaign, card_followers: int, log: Log) -> None:
    clear(log)
    for number in range(EPISODES):
        score_episode(rules, campaign.episodes[number], number, card_followers, log)
    find_winners(rules, log)
