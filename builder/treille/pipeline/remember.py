"""A home remembers its corpus and sources, in the section [build] of treille.toml."""

import codecs
import json
import logging
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from typing import Any

from treille.core.files import read_text, replacing
from treille.core.stage import USER_CORPUS
from treille.errors import InputError, TreilleError
from treille.home import Home
from treille.pipeline.choice import BuildSettings, Choice
from treille.sources.catalogue import OWN_LEXICON

_COMMENT = "kept up to date by `treille build`; yours to edit"
# The default sources of Treille 0.1.0, whose manifests name the sources used but not the options.
_FIRST_SAMPLE = frozenset(
    ("dicovalence", "ladl", "verbenet", "wolf", "cili", "morphosemantic", "wiktionary-fr")
) | {"wiktionary-en", "omw-wiktionary", "morphynet", "lefff", "khodak", "ud-gsd"}
_FIRST_DEFAULTS = _FIRST_SAMPLE | {"ud-parisstories", "ud-pud", "ud-sequoia"}


def choose_inputs(home: Home, remembered: Choice, options: Choice, reset: bool) -> Choice:
    """What to build with: the home's choice, changed by the options. Each of its paths exists."""
    kept = Choice() if reset else _unrecorded(home, remembered, options).changed_by(remembered)
    choice = kept.changed_by(options)
    for name, paths in choice.own.items():
        for path in (path for path in paths if not path.exists()):
            if name in options.own:
                raise InputError(path, f"there is no such file or folder. Check {_option(name)}.")
            raise InputError(
                home.settings,
                f"[build] remembers {path}, which is not there now. Give its new place in this "
                f"file or with {_option(name)}, or forget it with {_forget(name)}.",
            )
    return choice


def _option(name: str) -> str:
    return "--corpus PATH" if name == USER_CORPUS else f"--source {name}=PATH"


def _forget(name: str) -> str:
    return f"--without {name}" if name in (USER_CORPUS, OWN_LEXICON) else f"--with {name}"


def _unrecorded(home: Home, remembered: Choice, options: Choice) -> Choice:
    """The choice behind a build of Treille 0.1.0. It kept no paths, so the user must give them."""
    try:
        folder = home.builds / home.pointer.read_text(encoding="utf-8").strip()
        manifest = json.loads((folder / "manifest.json").read_bytes())
    except (OSError, ValueError):
        return Choice()
    if "choice" in manifest:
        return Choice()
    used = {source["name"]: source["version"] for source in manifest["sources"]}
    own = [name for name in used if name == USER_CORPUS or used[name] == "own copy"]
    if lost := [name for name in own if name not in remembered.names | options.names]:
        raise TreilleError(
            f"The build in {home.path} was made with {' and '.join(map(_option, lost))}, by a "
            "Treille that did not keep the paths. Give them once more, and they are remembered; or "
            f"go on without them, with {' '.join(map(_forget, lost))}."
        )
    defaults = _FIRST_SAMPLE if manifest["sample"] else _FIRST_DEFAULTS
    return Choice(without=defaults - set(used), with_=frozenset({"freedict"} & set(used)))


@contextmanager
def remembering(home: Home, remembered: Choice, choice: Choice) -> Iterator[None]:
    """Save the choice before its build is published, and take it back if that fails.

    So even after a kill, the graph holds nothing that the settings have forgotten.
    """
    if choice == remembered:
        yield
        return
    before = home.settings.read_bytes() if home.settings.exists() else None
    _save(home, _edited(home, remembered, choice))
    try:
        yield
    except Exception:
        with suppress(OSError):
            _save(home, before)
        raise
    for option in remembered.as_options():
        if option not in choice.as_options():
            logging.getLogger("treille").warning("No longer used or remembered: %s", option)


def _save(home: Home, content: bytes | None) -> None:
    if content is None:
        return home.settings.unlink()
    with replacing(home.settings) as draft:
        draft.write_bytes(content)


def save_seeds(home: Home, name: str, seeds: list[str]) -> None:
    """Give an artifact class these seeds in the settings."""
    import tomlkit

    def change(document: Any) -> None:
        classes = document.setdefault(_key(document, "artifacts"), tomlkit.table(True))
        own = classes.setdefault(_key(classes, name), {})
        own[_key(own, "seeds")] = seeds

    _save(home, _rewritten(home, change))


def _edited(home: Home, remembered: Choice, choice: Choice) -> bytes:
    import tomlkit

    def change(document: Any) -> None:
        name = _key(document, BuildSettings.section)
        if name not in document:
            document[name] = tomlkit.table().comment(_COMMENT)
        _update(document[name], remembered.as_settings(home.path), choice.as_settings(home.path))

    return _rewritten(home, change)


def _rewritten(home: Home, change: Callable[[Any], None]) -> bytes:
    """The file with only the changed values rewritten. Comments, layout and line ends stay."""
    import tomlkit

    content = home.settings.read_bytes() if home.settings.exists() else b""
    document = tomlkit.parse(read_text(home.settings, nfc=False) if content else "")
    change(document)
    text = tomlkit.dumps(document).replace("\n", "\r\n" if b"\r\n" in content else "\n")
    return codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8) + text.encode()


def _update(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    import tomlkit

    for name in old | new:
        key, value = _key(table, name), new.get(name)
        if value == old.get(name):
            continue
        if isinstance(value, dict):
            if key not in table:
                table[key] = tomlkit.inline_table()
            _update(table[key], old[name], value)
        elif value is None:
            table.pop(key, None)
        else:
            table[key] = value


def _key(table: MutableMapping[str, Any], name: str) -> str:
    """The name as the user wrote it, in any letter case."""
    return next((key for key in table if key.lower() == name), name)
