"""Bills and viruses, in the game without cards."""

from dataclasses import replace

from companion.api.rules import Refusal
from companion.api.words import Player, _
from companion.games.hacker.rules.state import State, accounts_of, owner, swapped


def credit(state: State, seat: int, *, account: int) -> State:
    _check_account(state, account)
    if not state.hands[seat]:
        raise Refusal(_("You have no bill in hand."), rule="bills")
    if owner(account) != seat and not state.face_down:
        raise Refusal(_("That account is not yours."), rule="account")
    bill, *rest = state.hands[seat]
    accounts = swapped(state.accounts, account, (*state.accounts[account], bill))
    return replace(state, accounts=accounts, hands=swapped(state.hands, seat, tuple(rest)))


def check_infection(state: State, seat: int) -> None:
    if not state.infecting:
        raise Refusal(
            _("Viruses are laid only from the round's first run until the last runner is back."), rule="virus"
        )
    if state.away and state.away.seat == seat:
        raise Refusal(_("The runner cannot lay a virus."), rule="virus")
    if not state.home[seat]:
        raise Refusal(_("You have no virus left this round."), rule="virus")


def infect(state: State, seat: int, *, account: int) -> State:
    _check_account(state, account)
    check_infection(state, seat)
    stacks = swapped(state.stacks, account, (*state.stacks[account], seat))
    return replace(state, stacks=stacks, home=swapped(state.home, seat, state.home[seat] - 1))


def begin_protection(state: State) -> State:
    """Set aside the viruses that the current player need not guess."""
    seat, encrypted = state.current, 0
    for account in accounts_of(seat):
        bills, stack = state.accounts[account], state.stacks[account]
        foreign = tuple(virus for virus in stack if virus != seat)
        points = max(0, bills.count(1) - bills.count(3)) if state.options.encryption else 0
        kept = max(0, len(foreign) - points) if bills else 0
        encrypted += min(points, len(foreign))
        aside = (*state.aside, *[seat] * stack.count(seat), *foreign[kept:])
        state = replace(state, stacks=swapped(state.stacks, account, foreign[:kept]), aside=aside)
    return replace(state, encrypted=swapped(state.encrypted, seat, encrypted))


def to_defend(state: State) -> list[int]:
    """The accounts on which the current player may name a suspect."""
    if state.defending is not None:
        return [state.defending]
    return [account for account in accounts_of(state.current) if state.stacks[account]]


def defend(state: State, seat: int, *, account: int, suspect: int) -> State:
    _check_account(state, account)
    if state.phase != "protection":
        raise Refusal(_("Protection begins once the last runner is back."), rule="protection")
    if state.thief is not None:
        raise Refusal(_("{who} must first steal a bill.", who=Player(state.thief)), rule="theft")
    if seat != state.current:
        raise Refusal(_("It is {who} who defends now.", who=Player(state.current)), rule="protection")
    if state.defending not in (None, account):
        raise Refusal(_("Finish with one account before you defend another."), rule="protection")
    if account not in to_defend(state):
        raise Refusal(_("Choose one of your own accounts that has a virus on it."), rule="protection")
    if suspect == seat or not 0 <= suspect < state.players:
        raise Refusal(_("Name another player as your suspect."), rule="protection")
    *rest, virus = state.stacks[account]
    state = replace(
        state,
        stacks=swapped(state.stacks, account, tuple(rest)),
        home=swapped(state.home, virus, state.home[virus] + 1),
    )
    who, named = Player(seat), Player(suspect)
    if virus == suspect:
        news = _("{who} suspects {suspect}, and is right.", who=who, suspect=named)
        return replace(state, defending=account if rest else None).noting(news)
    news = _(
        "{who} suspects {suspect}, but it was {thief}, who steals a bill.",
        who=who,
        suspect=named,
        thief=Player(virus),
    )
    return replace(state, defending=account, thief=virus).noting(news)


def steal(state: State, seat: int, *, bill: int) -> State:
    account = state.defending
    if state.thief != seat or account is None:
        raise Refusal(_("You have no bill to steal."), rule="theft")
    bills = list(state.accounts[account])
    if not 0 <= bill < len(bills):
        raise Refusal(_("That account has no such bill."))
    hands = swapped(state.hands, seat, (bills.pop(bill),))
    stack = state.stacks[account]
    return replace(
        state,
        hands=hands,
        accounts=swapped(state.accounts, account, tuple(bills)),
        stacks=swapped(state.stacks, account, stack if bills else ()),
        aside=state.aside if bills else (*state.aside, *stack),
        defending=account if bills and stack else None,
        thief=None,
    )


def _check_account(state: State, account: int) -> None:
    if not 0 <= account < len(state.accounts):
        raise Refusal(_("There is no such account."))
