"""Positions, and the questions that can be asked of them."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from . import _limits, _native
from ._board import Goal, open_board
from ._errors import ShannonError
from ._limits import MEMORY_LIMIT, range_ends, whole
from ._options import options_of, two_columns, yes_or_no
from ._results import Answer, Critical, Moves, Reinforcement, Threshold, Verdict
from ._state import State
from ._types import BoardLike, Candidates, Claim, Edge, Method, Move, Node, Parallel, Side, TimeLimit


class Position(State):
    """A board with its terminals, the rules, who owns what, and whose move it is. It never changes.

    Args:
        board: A NetworkX graph, a list of edges, a file, a saved game, or a name such as "bridgit:5".
        source, target: What Maker must join: a node each, or a collection of nodes.
            By default those that the board declares, else the nodes "s" and "t".
        connect: In place of those, nodes that Maker must all join.
        connect_all: Has her join every node.
        bias: The moves in a turn of Maker and of Breaker. By default (1, 1).
        first: Who moves now. By default "maker".
        moves_left: The moves that this side has left. By default a whole turn.
        maker, breaker: The moves that each side has already claimed.
        claim: What the players claim: "edges", or "vertices", which is the default in Hex.
        swap: Hex's swap rule.
        response: Makes it a response game, with so many moves in answer to each of the first player's.
            In a list, the k-th number answers a turn of k moves.
        secure: Makes it the secure game, on a board "tri" or "honeycomb".
        after: Of a saved game, how many moves to keep. By default all.
        format: A file's format, if detection gets it wrong.
        parallel: What becomes of repeated edges: "auto", "keep", "fold" or "merge".
        columns: The two columns of a table that hold an edge's ends, by heading or by number from 1.
        header: Whether the first row of a table is to be passed over.
        exact_names: Takes every name in a table just as it is written.
        encoding: A file's encoding, such as "windows-1252".
    """

    def __init__(
        self,
        board: BoardLike,
        source: Any = None,
        target: Any = None,
        *,
        connect: Iterable[Node] | None = None,
        connect_all: bool = False,
        bias: tuple[int, int] | None = None,
        first: Side | None = None,
        moves_left: int | None = None,
        maker: Iterable[Move] = (),
        breaker: Iterable[Move] = (),
        claim: Claim | None = None,
        swap: bool = False,
        response: int | Sequence[int] | None = None,
        secure: bool = False,
        after: int | None = None,
        format: str | None = None,
        parallel: Parallel | None = None,
        columns: Sequence[str | int] | None = None,
        header: bool | None = None,
        exact_names: bool = False,
        encoding: str | None = None,
    ) -> None:
        claims = [("maker", move) for move in _listed("maker", maker)]
        claims += [("breaker", move) for move in _listed("breaker", breaker)]
        options = options_of(
            format=format,
            parallel=parallel,
            header=yes_or_no(header),
            exact_names=bool(exact_names),
            encoding=encoding,
        )
        goal = Goal(source, target, connect, bool(connect_all))
        self._board, saved = open_board(board, goal, claim, options, two_columns(columns))
        if saved:
            given = (bias, first, moves_left, claim, response)
            if goal.is_given() or claims or swap or secure or any(value is not None for value in given):
                raise ShannonError(f"{board}: a saved game has its own terminals, rules and moves")
            if after is not None:
                saved.rewind_to(whole("after", after, len(saved.history()), least=0))
            self._game = saved
            return
        if after is not None:
            raise ShannonError("after: it needs a saved game")
        rules = options_of(bias=_bias(bias), first=first, response=_response(response))
        rules += [("rule", rule) for rule, is_on in [("swap", swap), ("secure", secure)] if is_on]
        if moves_left is not None:
            rules.append(("moves-left", str(whole("moves_left", moves_left))))
        self._game = _native.Game(self._native_board(), rules)
        if claims:
            self._game = self._game.restarted(self._find_claims(claims))

    @property
    def nodes(self) -> tuple[Node, ...]:
        """Every node. Pictures of the vertex game call them v1, v2, … in this order."""
        return self._board.nodes

    @property
    def edges(self) -> tuple[Edge, ...]:
        """Every edge. Unless they have names, pictures and certificates call them e1, e2, … in this order."""
        return self._board.edges

    @property
    def sources(self) -> tuple[Node, ...]:
        """The terminals that Maker starts from."""
        return tuple(self.nodes[index] for index in self._board.native.terminals()[0])

    @property
    def targets(self) -> tuple[Node, ...]:
        """The terminals that Maker must reach."""
        return tuple(self.nodes[index] for index in self._board.native.terminals()[1])

    @property
    def sites(self) -> tuple[Node, ...]:
        """The nodes that Maker must all join. Two of them are a source and a target instead."""
        return tuple(self.nodes[index] for index in self._board.native.sites())

    @property
    def bias(self) -> tuple[int, int]:
        """The moves in a turn of Maker and of Breaker."""
        return self._game.bias()

    @property
    def maker(self) -> tuple[Move, ...]:
        """What Maker has claimed."""
        return self._board.moves(self._game.owned_by("maker"))

    @property
    def breaker(self) -> tuple[Move, ...]:
        """What Breaker has claimed."""
        return self._board.moves(self._game.owned_by("breaker"))

    @property
    def doubled(self) -> tuple[Move, ...]:
        """The edges that Maker has claimed twice, in the secure game."""
        return self._board.moves(self._game.doubled())

    def after(self, *moves: Move) -> "Position":
        """The position after these moves, each by the side whose move it then is."""
        game = self._game.copy()
        for move in moves:
            game.play(self._board.find_move(game, move), None)
        return self._of(self._board, game)

    def solve(
        self,
        *,
        certificate: bool = False,
        fastest: bool = False,
        method: Method = "auto",
        time_limit: float | None = None,
        node_limit: int | None = None,
        memory_limit: float = MEMORY_LIMIT,
        threads: int | None = None,
    ) -> Answer:
        """Says who wins, why, and with which move. With `certificate`, the answer holds a proof.

        With `fastest`, it also searches for the fewest turns that force the win.

        The limits, in seconds, positions and bytes, are for a search. If it passes one, the winner is None.
        By default it runs on all cores. With a node limit it runs on one, and repeats on any machine.
        """
        solver = _limits.solver(method, time_limit, node_limit, memory_limit, threads, certificate)
        winner, outcome, used, indices, turns, reason, proof = solver.solve(self._game, bool(fastest))
        turn = self._board.moves(indices) or None
        move = None if turn is None else turn[0]
        return Answer(
            winner=winner,
            outcome=outcome,
            method=used,
            move=move,
            turn=turn,
            turns=turns,
            reason=reason,
            certificate=proof,
        )

    def moves(
        self,
        *,
        method: Method = "auto",
        time_limit: float | None = None,
        node_limit: int | None = None,
        memory_limit: float = MEMORY_LIMIT,
        threads: int | None = None,
    ) -> Moves:
        """Finds every winning move of the side to move. The limits are those of `solve`."""
        solver = _limits.solver(method, time_limit, node_limit, memory_limit, threads)
        winning, undecided = solver.moves(self._game)
        return Moves(winning=self._board.moves(winning), undecided=self._board.moves(undecided))

    def thresholds(
        self,
        p: int | range = 1,
        *,
        method: Method = "auto",
        time_limit: TimeLimit = "auto",
        node_limit: int | None = None,
        memory_limit: float = MEMORY_LIMIT,
        threads: int | None = None,
    ) -> list[Threshold]:
        """For each p, finds the bias q at which the game tips, as `shannon threshold` does.

        The position's own bias is passed over, and the side to move has a whole turn.
        Unless there is a node limit, the time limit is 10 seconds by default.
        """
        solver = _limits.solver(
            method, _limits.seconds(time_limit, 10, node_limit), node_limit, memory_limit, threads
        )
        rows = solver.thresholds(self._game, range_ends("p", p))
        return [Threshold(p=moves, maker_up_to=up_to, breaker_from=start) for moves, up_to, start in rows]

    def critical(self) -> Critical:
        """Finds the free edges without which the outcome of the (1,1) game changes."""
        outcome, indices, summary = _native.critical(self._game)
        return Critical(outcome=outcome, edges=self._board.moves(indices), summary=summary)

    def reinforce(self, candidates: Candidates | None = None) -> Reinforcement:
        """Finds links to add, so that Maker wins the (1,1) game whoever starts.

        Args:
            candidates: The links that may be added, each once: rows (u, v, cost), or a file of them.
                By default any two nodes that are not adjacent, at their distance if all have places,
                else at cost 1.
        """
        rows, cost, cheapest, summary = _native.reinforce(self._game, self._board.find_candidates(candidates))
        links = None if rows is None else tuple((self.nodes[u], self.nodes[v]) for u, v, _ in rows)
        costs = None if rows is None else tuple(cost for _, _, cost in rows)
        return Reinforcement(links=links, costs=costs, cost=cost, cheapest=cheapest, summary=summary)

    def with_links(self, links: Iterable[Sequence[Node]]) -> "Position":
        """The same position with more free edges, each given as (u, v)."""
        board = self._board.with_links(links)
        return Position._of(board, self._game.moved_to(board.native))

    def verify(self, certificate: str | bytes | os.PathLike[str]) -> Verdict:
        """Has the independent checker verify a certificate, given as its text or its file.

        Raises:
            CertificateError: It does not prove a winner for this position.
        """
        if isinstance(certificate, os.PathLike) or (isinstance(certificate, str) and "\n" not in certificate):
            winner, assumptions = self._game.verify_file(certificate)
        elif certificate is None:
            raise TypeError("there is no certificate: an answer has one after solve(certificate=True)")
        else:
            text = certificate.encode() if isinstance(certificate, str) else certificate
            winner, assumptions = self._game.verify(text)
        return Verdict(winner=winner, assumptions=tuple(assumptions))

    def __eq__(self, other: object) -> bool:
        """Positions are equal however they were reached."""
        if not isinstance(other, Position):
            return NotImplemented
        ours, theirs = self._board.native, other._board.native
        if ours.is_infinite() or theirs.is_infinite():
            return ours.name() == theirs.name() and self._key() == other._key()
        return self._key() == other._key() and (
            self._board is other._board or (self.nodes, self.edges) == (other.nodes, other.edges)
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        board, game = self._board.native, self._game
        lists = [
            *board.terminals(),
            board.sites(),
            game.owned_by("maker"),
            game.owned_by("breaker"),
            game.doubled(),
        ]
        rules = (
            board.claim(),
            game.bias(),
            str(game.response()),
            game.has_swap(),
            game.may_swap(),
            game.is_secure(),
        )
        return *map(tuple, lists), *rules, game.to_move(), game.moves_left()

    def _native_board(self) -> _native.Board:
        return self._board.native

    def _find_claims(self, claims: list[tuple[str, Move]]) -> list[tuple[str, int]]:
        found, taken = [], set[int]()
        for side, move in claims:
            try:
                index = self._board.find_move(self._game, move, lambda index: index not in taken)
            except ShannonError as error:
                raise ShannonError(f"{side}: {error}") from None
            found.append((side, index))
            taken.add(index)
        return found


def solve(board: BoardLike | Position, source: Any = None, target: Any = None, **options: Any) -> Answer:
    """Short for `Position(board, source, target).solve()`. It takes the options of both."""
    names = ["certificate", "fastest", "method", "time_limit", "node_limit", "memory_limit", "threads"]
    for_solver = {name: options.pop(name) for name in names if name in options}
    return as_position(board, source, target, options).solve(**for_solver)


class _Network(Position):
    """A position in which every node is a site, unless something else is to be joined."""

    def _native_board(self) -> _native.Board:
        self._board.native = self._board.native.or_all_sites()
        return self._board.native


def critical(board: BoardLike | Position, source: Any = None, target: Any = None, **options: Any) -> Critical:
    """Short for `Position(board, source, target).critical()`. With no terminals, all nodes are sites."""
    return as_position(board, source, target, options, _Network).critical()


def reinforce(
    board: BoardLike | Position,
    source: Any = None,
    target: Any = None,
    *,
    candidates: Candidates | None = None,
    **options: Any,
) -> Reinforcement:
    """Short for `Position(board, source, target).reinforce()`. With no terminals, all nodes are sites."""
    return as_position(board, source, target, options, _Network).reinforce(candidates)


def as_position(
    board: BoardLike | Position,
    source: Any,
    target: Any,
    options: dict[str, Any],
    kind: type[Position] = Position,
) -> Position:
    if not isinstance(board, Position):
        return kind(board, source, target, **options)
    if source is not None or target is not None or options:
        raise TypeError("a Position has its own terminals and rules")
    return board


def _listed(side: str, moves: Iterable[Move]) -> Iterable[Move]:
    if isinstance(moves, str):
        raise TypeError(f"{side}: write a list of moves, such as [{moves!r}]")
    return moves


def _response(response: int | Sequence[int] | None) -> str | None:
    if response is None:
        return None
    numbers = response if isinstance(response, Sequence) else [response]
    return ",".join(str(whole("response", number)) for number in numbers)


def _bias(bias: tuple[int, int] | None) -> str | None:
    if bias is None:
        return None
    try:
        p, q = bias
        return f"{whole('bias', p)},{whole('bias', q)}"
    except (TypeError, ValueError):
        raise ShannonError("a bias is two whole numbers from 1 up, such as (2, 3)") from None
