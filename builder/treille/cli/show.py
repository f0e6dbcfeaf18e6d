"""`treille show`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from treille.cli.options import HomeOption, Neo4jOption
from treille.errors import TreilleError

if TYPE_CHECKING:
    from treille.graph.profile import Profile


def command(
    word: Annotated[
        list[str],
        typer.Argument(help="A word, in any form. Case, accents, ligatures and se do not matter."),
    ],
    pos: Annotated[
        Literal["v", "n", "a", "r"] | None,
        typer.Option(help="Only the verb, noun, adjective or adverb."),
    ] = None,
    sense: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="One sense of a verb, in full: its number, its label or its id."
        ),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the evidence.")] = False,
    whole: Annotated[
        bool, typer.Option("--all", help="Give every link, doubted senses included.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the same as JSON.")] = False,
    neo4j: Neo4jOption = None,
    home: HomeOption = None,
) -> None:
    """Show what is known of a word, with the evidence. A verb goes by sense."""
    import msgspec

    from treille.cli.opening import open_graph
    from treille.cli.word_page import WordPage
    from treille.core.spelling import split_pronominal

    text = " ".join(word)
    with open_graph(home, neo4j) as graph:
        words = graph.lookup(text, pos)
        lemmas = [found for found in words if not found.form]
        profiles = [graph.profile(found) for found in (words if as_json else lemmas or words)]
        if missing := ", ".join(graph.missing_layers):
            typer.echo(f"Neo4j was loaded without these layers: {missing}.", err=True)
        if not profiles:
            close = ", ".join(graph.respell(text))
            advice = f"Did you mean: {close}?" if close else "Give a lemma, such as an infinitive."
            raise TreilleError(f"The graph has no word '{text}'. {advice}")
    profiles.sort(key=lambda profile: (bool(profile.word.form), -profile.frequency))
    if sense is not None:
        profiles = _with_sense(profiles, sense, text)
    if as_json:
        print(msgspec.json.format(msgspec.json.encode(profiles)).decode())
        return
    if forms := [f"{found.lemma} ({found.label.lower()})" for found in words if found.form]:
        typer.echo(f"{text} is {'also ' * bool(lemmas)}a form of {' and '.join(forms)}.\n")
    pages: list[Iterator[str]] = []
    for profile in profiles:
        if split_pronominal(text)[1]:
            profile.verb_senses.sort(key=lambda found: not found.pronominal)
        page = WordPage(profile, brief, whole)
        pages += [page.lines()] if sense is None else map(page.sense_lines, profile.verb_senses)
    typer.echo("\n\n".join(map("\n".join, pages)))


def _with_sense(profiles: list["Profile"], name: str, word: str) -> list["Profile"]:
    """The verbs that have a sense so called, with no other in their `verb_senses`."""
    most = max(len(profile.verb_senses) for profile in profiles)
    for profile in profiles:
        profile.verb_senses = [sense for sense in profile.verb_senses if sense.is_called(name)]
    if found := [profile for profile in profiles if profile.verb_senses]:
        return found
    if not most:
        raise TreilleError(f"'{word}' has no verb senses in this build. Leave out --sense.")
    raise TreilleError(
        f"'{word}' has no sense '{name}'. Give a number from 1 to {most}, or a label: "
        "`show` lists them without --sense."
    )
