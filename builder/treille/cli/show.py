"""`treille show`."""

from typing import Annotated, Literal

import typer

from treille.cli.options import HomeOption, Neo4jOption
from treille.errors import TreilleError


def command(
    word: Annotated[
        list[str],
        typer.Argument(help="A word, in any form. Case, accents, ligatures and se do not matter."),
    ],
    pos: Annotated[
        Literal["v", "n", "a", "r"] | None,
        typer.Option(help="Only the verb, noun, adjective or adverb."),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the evidence.")] = False,
    whole: Annotated[
        bool, typer.Option("--all", help="Give every link, doubted senses included.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the same as JSON.")] = False,
    neo4j: Neo4jOption = None,
    home: HomeOption = None,
) -> None:
    """Show everything known of a word, with the evidence."""
    import msgspec

    from treille.cli.opening import open_graph
    from treille.cli.word_page import WordPage

    text = " ".join(word)
    with open_graph(home, neo4j) as graph:
        words = graph.lookup(text, pos)
        lemmas = [found for found in words if not found.form]
        profiles = [graph.profile(found) for found in (words if as_json else lemmas or words)]
        if not profiles:
            close = ", ".join(graph.respell(text))
            advice = f"Did you mean: {close}?" if close else "Give a lemma, such as an infinitive."
            raise TreilleError(f"The graph has no word '{text}'. {advice}")
    profiles.sort(key=lambda profile: (bool(profile.word.form), -profile.frequency))
    if as_json:
        print(msgspec.json.format(msgspec.json.encode(profiles)).decode())
    else:
        if forms := [f"{found.lemma} ({found.label.lower()})" for found in words if found.form]:
            typer.echo(f"{text} is {'also ' * bool(lemmas)}a form of {' and '.join(forms)}.\n")
        pages = ("\n".join(WordPage(profile, brief, whole).lines()) for profile in profiles)
        typer.echo("\n\n".join(pages))
