"""`network`: questions to a Bayesian network, in a file or a run folder."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit.cli.common import Exit, add_command
from gam_audit.errors import InputError

if TYPE_CHECKING:
    from gam_audit.cli.common import Commands
    from gam_audit.models.network.bayesian import BayesianNetwork

    Answer = Callable[[BayesianNetwork, argparse.Namespace], list[str]]


def register(commands: Commands) -> None:
    about = "Question a Bayesian network, or save it as BIF."
    parser = add_command(commands, "network", about)
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, about: str, answer: Answer, *variables: str) -> argparse.ArgumentParser:
        sub = add_command(actions, name, about)
        sub.add_argument("source", metavar="NETWORK", help="A network file or a run folder.")
        for variable in variables:
            sub.add_argument(variable, metavar=variable.upper(), help="A variable.")
        sub.set_defaults(command=_ask, answer=answer)
        return sub

    action("show", "List the variables with their states, and the edges.", _show)
    action(
        "query", "The probability of each state of X, given evidence.", _query, "x"
    ).add_argument(
        "--given",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME=VALUE",
        help="What is known: a state, or a number for a variable that was cut into bands.",
    )
    about = "Whether the graph separates X from Y and, if not, a path that is open."
    action("independent", about, _independent, "x", "y").add_argument(
        "--given",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="What is held fixed.",
    )
    action("blanket", "The variables that shield X from all others.", _blanket, "x")
    action("save", "Write the network as BIF.", _save).add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="A name that ends in .bif."
    )


def _ask(args: argparse.Namespace) -> Exit:
    from gam_audit.components.words import printable
    from gam_audit.models.network.bayesian import BayesianNetwork

    for line in args.answer(BayesianNetwork.load(args.source), args):
        print(printable(line))
    return Exit.DONE


def _show(network: BayesianNetwork, args: argparse.Namespace) -> list[str]:
    return [
        *(f"{node.name}: {', '.join(node.states)}" for node in network.nodes.values()),
        "",
        *(f"{e.probability:.2f}  {network.describe((e.source, e.target))}" for e in network.edges),
    ]


def _query(network: BayesianNetwork, args: argparse.Namespace) -> list[str]:
    evidence: dict[str, str] = {}
    # A comma begins a new item only between two, since names and states may hold commas.
    pattern = r"([^=]*=.*?)(?:,(?=[^,=<>]+=)|$)"
    for item in (part for text in args.given for part in re.findall(pattern, text) or [text]):
        name, equals, value = item.partition("=")
        if not equals or evidence.setdefault(name.strip(), value) != value:
            raise InputError(f"Give each variable once, as NAME=VALUE; not {item!r}.")
    chances = network.query(args.x, evidence)
    return [f"{chance:.4f}  {chances.name} = {state}" for state, chance in chances.items()]


def _independent(network: BayesianNetwork, args: argparse.Namespace) -> list[str]:
    given = [
        n for text in args.given for n in ([text] if text in network.nodes else text.split(","))
    ]
    lines = ["Separated: the graph implies that they are independent."]
    if path := network.open_path(args.x, args.y, given):
        lines = [f"Not separated. This path is open: {network.describe(path)}"]
    if network.rests_on_unknown_directions(args.x, args.y, given):
        lines.append(
            "This rests on links whose direction is unknown. The tables that `query` uses turn "
            "them so that the opposite holds."
        )
    return lines


def _blanket(network: BayesianNetwork, args: argparse.Namespace) -> list[str]:
    return list(network.markov_blanket(args.x))


def _save(network: BayesianNetwork, args: argparse.Namespace) -> list[str]:
    network.save(args.out)
    return [f"Wrote {args.out}."]
