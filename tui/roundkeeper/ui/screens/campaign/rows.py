"""A campaign's party, offers and story as rows of toned text."""

from collections.abc import Iterable

from ....engine import readout
from ....solo import missions
from ....solo.campaign import aftermath, company, journal, offers, scouting
from ....solo.campaign.bench import Bench
from ....solo.campaign.folder import Folder
from ....solo.campaign.model import Member
from ...text import Piece, Row, bar, cell, joined, name_cell, widest, wrap

TONES = {"easy": "good", "fair": "key", "hard": "warn", "deadly": "bad"}
TONES |= {"victory": "good", "withdrawal": "warn", "defeat": "bad"}
_AT_RISK = 0.2
_FAR_WORSE = 0.15  # Below a difficulty's usual odds.


def prose(paragraphs: Iterable[str], width: int, tone: str = "") -> list[Row]:
    wrapped = (wrap(one.strip(), width, tone) for one in paragraphs if one.strip())
    return [row for rows in wrapped for row in ([], *rows)][1:]


def stakes(folder: Folder, won: aftermath.Stakes, finale: bool) -> str:
    words = [folder.terms.money(won.pay) if won.pay else "no pay"]
    words += [f"{won.experience} experience"] * bool(won.experience)
    return ", ".join(words + [f"ground {won.ground:+}"] * bool(won.ground and not finale))


def progress(folder: Folder) -> Row:
    """The arc's missions so far, and those to come."""
    now = folder.now
    marks = {"victory": "●", "withdrawal": "◐", "defeat": "×"}
    past = now.mission[len(now.mission) - now.arc.fought :] if now.arc.fought else []
    row = [Piece(marks[one.outcome], TONES[one.outcome]) for one in past]
    if offers.finale_is_next(now, folder.terms):
        return [*row, Piece("★ the finale", "warn bold")]
    last = offers.SHORTEST if now.arc.ground >= folder.terms.early_finale else offers.LONGEST
    coming = Piece("○" * (last - now.arc.fought - 1) + "☆", "dim")
    return [*row, coming, Piece(f" mission {now.arc.fought + 1}", "dim")]


def standing(folder: Folder) -> str:
    """What the ground gained or lost means."""
    arc, terms = folder.now.arc, folder.terms
    if offers.finale_is_next(folder.now, terms) or not arc.fought:
        return ""
    now = offers.stage(terms, arc.ground).finale[0]
    better = [one for one in terms.stages if one.ground > arc.ground and one.finale[0] != now]
    best = min(better, key=lambda one: one.ground, default=None)
    more = f"; at {best.ground:+}, {best.finale[0]}" if best else ""
    return f"Ground {arc.ground:+}: the finale would be {now}{more}."


def state(folder: Folder, bench: Bench) -> str:
    said = [readout.gauge(bench.ref, bench.who).text]
    return ", ".join(filter(None, said + [text for text, _ in bench.state(folder.terms.notes)]))


def party(folder: Folder, width: int, roomy: bool) -> list[Row]:
    members = folder.now.party
    benches = [folder.bench(one.entry) for one in members]
    gauges = [readout.gauge(one.ref, one.who) for one in benches]
    names, figures = widest((one.name for one in members), 16), widest((g.text for g in gauges), 18)
    found = []
    for member, bench, gauge in zip(members, benches, gauges, strict=True):
        career = member.career
        said = [
            ("captive" * career.captive, "bad bold"),
            ("stays in camp" * career.resting, "warn"),
        ]
        said += [("▲ advance" * company.may_advance(folder, member), "good bold")]
        said += [] if career.captive else bench.state(folder.terms.notes)
        said += [(made_as(bench) * (width > 60), "dim")]
        found.append(
            [
                Piece(f"{name_cell(member.name, names)} ", "bold" if member.fit else "dim"),
                *bar(bench.health * member.fit, 1, 6),
                Piece(f" {cell(gauge.text, figures)}  "),
                *joined(([Piece(text, tone)] for text, tone in said if text), " · "),
            ]
        )
        if roomy:
            arms = [
                one for one in bench.who.weapons if one not in readout.stowed(bench.ref, bench.who)
            ]
            told = f"{career_of(member)} · {', '.join(one['name'] for one in arms)}"
            found.append([Piece(f"{cell('', names)} {told}", "dim")])
    short = folder.now.size - len(members)
    places = f"{short} place{'s' * (short > 1)} to fill, and the enemy makes no allowance for it"
    found += [[Piece(places, "warn")]] * (short > 0)
    if folder.now.alone and folder.now.may_hire:
        found += wrap("Alone, you can always afford one recruit and a patching up.", width, "key")
    return found


def made_as(bench: Bench) -> str:
    """The first few words of its build, such as its frame and level."""
    own = [(key, value) for key, value in bench.who.built.items() if isinstance(value, str | int)]
    return " ".join(
        str(value) if isinstance(value, str) else f"{key} {value}" for key, value in own
    )


def career_of(member: Member) -> str:
    one = member.career
    return f"{one.missions} mission{'s' * (one.missions != 1)}, {one.experience} experience"


def chance(folder: Folder, place: int) -> Row:
    """Nothing, unless it has been measured for the party as it is."""
    if (odds := scouting.odds(folder, place)) is None:
        return []
    tone = "good" if odds.chance >= 0.65 else "warn" if odds.chance >= 0.4 else "bad"
    row = [Piece(f"{odds.chance:.0%} to win", f"{tone} bold")]
    row += [Piece(f" ±{odds.doubt * 100:.0f}", "dim")] * bool(odds.doubt)
    ours = {str(one["name"]) for one in folder.now.fielded}
    risks = sorted(
        ((risk, name) for name, risk in odds.risks.items() if name in ours), reverse=True
    )
    worst = [f"{name} {risk:.0%}" for risk, name in risks if risk >= _AT_RISK][:3]
    said = f"falls: {', '.join(worst)}" if worst else "few fall"
    return [*row, Piece(" · ", "dim"), Piece(said, "" if worst else "dim")]


def prizes(folder: Folder, place: int) -> list[Row]:
    offer, money = folder.now.offer[place], folder.terms.money
    won = aftermath.stakes(folder, offer, "victory")
    found = [[Piece(f"pays {money(won.pay)}", "bold")]]
    found += [[Piece(f"ground {won.ground:+}")]] * bool(won.ground and not offer.finale)
    found += [[Piece(f"frees {offer.frees}", "good bold")]] * bool(offer.frees)
    if rival := aftermath.rival_in(folder, offer):
        back = f"{rival.leader.name} returns, bounty {money(folder.terms.bounty)}"
        found.append([Piece(back, "react")])
    return found


def title(folder: Folder, place: int) -> Row:
    offer = folder.now.offer[place]
    kind = "Finale" if offer.finale else journal.kind_name(folder, offer.kind)
    name = [Piece(offer.name, "bold"), Piece(" · ", "dim")] * bool(offer.name)
    level, odds = Piece(offer.difficulty, TONES[offer.difficulty]), scouting.odds(folder, place)
    worse = odds and odds.chance < missions.DIFFICULTIES[offer.difficulty] - _FAR_WORSE
    said = [level]
    if worse and (place or offer.finale) and company.is_hurt(folder):
        said.append(Piece(" for a whole party", "dim"))
    elif worse:  # Even the least of the enemy is too much, or the party has changed.
        said = [Piece(f"meant to be {offer.difficulty}", "dim")]
    return [*name, Piece(f"{kind} · ", "dim"), *said]


def journal_rows(folder: Folder, width: int) -> list[Row]:
    tones = {"arc": "key bold", "mission": "bold", "story": "italic", "outcome": "warn"}
    found, last = list[Row](), ""
    for style, words in journal.passages(folder):
        found += [[]] * (not style == last == "item")
        item = style == "item"
        found += wrap("· " * item + words, width, tones.get(style, "dim" * item), "  " * item)
        last = style
    return found[1:]
