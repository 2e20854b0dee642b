"""What a file's path says of it: its form, or that it is no poem."""

import os
import re
from collections.abc import Callable, Iterable

from syllabify_lsp.forms.form import AUTO
from syllabify_lsp.markup.formats import format_of

VERSION_CONTROL = (".git", ".hg", ".svn", ".jj", ".bzr", ".pijul", "_darcs", ".fslckout")
_MANIFESTS = """package.json pyproject.toml setup.py Cargo.toml go.mod Gemfile composer.json pom.xml
_config.yml config.toml hugo.toml hugo.yaml mkdocs.yml book.toml _quarto.yml .github .obsidian"""
# A folder inside a project may have these too.
_TOP_FILES = """README.md README README.txt README.rst README.org readme.md Readme.md LICENSE
LICENSE.md LICENSE.txt .gitignore Makefile"""

_HAIKU = r"(?:(?<![A-Za-z])[Hh]|(?<=[a-z])H)(?:aikus?(?![a-z])|AIKU[Ss]?(?![A-Za-z]))"
_ABOUT_THE_PROJECT = (
    r"(?i:read.?me|change.?log|code.of.conduct|(?:pull.request|issue).template)"
    r"|(?i:(?:un)?licen[cs]e|copying|contribut(?:ing|ors)|codeowners|maintainers|cmakelists)"
    r"(?![a-z]|[-_ ][a-z]{3}|[-_ ][a-z]+[-_ ])|requirements.*\.txt|robots\.txt|index\.html"
    # In lower case, each of these could be a poem's title.
    r"|(?:AUTHORS|CHANGES|COPYRIGHT|CREDITS|FAQ|GOVERNANCE|HISTORY|INSTALL|NEWS|NOTICE|ROADMAP"
    r"|SECURITY|SUPPORT|THANKS|TODO)(?:\.|$)"
)
_PART_OF_A_SITE = (
    r"(?:_index|_sidebar|_navbar|_footer|404|about|sitemap)\.|(?:humans|llms|ads|security)\.txt"
    r"|(?:.*[-_. ])?(?:template|tmpl|layout)s?(?:\.|$)|_?template[-_ ]haiku|_redirects$|_headers$"
    r"|(?:40[13]|50[023]|archive|base(?:of)?|contact|default|error|footer|head|header|list|nav"
    r"|offline|page|post|search|single|tags)\.html?$"
    r"|(?:package(?:-lock)?|composer|(?:.*\.)?(?:[jt]?s?config|manifest|schema|11tydata))\.json$"
)
_CONFIGURATION = (
    r"(?:.*[-_.])?(?:config|compose|lock|settings|pipelines?|ci|workflow|openapi|swagger)\b.*\.ya?ml"
    r"|(?:action|app|appveyor|_?bookdown|chart|codecov|dependabot|environment|funding|hugo|mkdocs"
    r"|pubspec|_quarto|serverless|taskfile|values)\.ya?ml|\..*\.ya?ml"
)
_TEMPLATE_FOLDER = r"_?(?:archetypes|components|includes|layouts?|partials|shortcodes|templates?)"
_FARTHEST_TEMPLATE_FOLDER = 3  # as in layouts/haiku/parts/haiku.html
_OTHER_TEXT = (".adoc", ".asciidoc", ".gmi", ".rst", ".textile", ".wiki")

_CODE = """asm astro bash bat c cc cfg cjs clj cmd conf config cpp cs css dart diff ejs el elm env
erb erl ex example exs go gradle h haml hbs hpp hs ini ipynb j2 java jinja jl js jsx kt less liquid
lisp lock log lua m map mjs mk ml mod mustache nix njk patch php pl properties ps1 pug py pyi r rb
rs rtf sample sass sbt scala scm scss sh sql sum svelte swift tf tmpl toml tpl ts tsx twig vim vue
webmanifest xml zig zsh"""
_MEDIA = "avif bmp eps gif ico jpeg jpg mp3 mp4 pbm pdf png ppm ps svg tif tiff wav webp xpm"
_BACKUPS = ("~", "#", ".backup", ".bak", ".old", ".orig", ".rej", ".swp", ".tmp")
_NOT_VERSE = (*_BACKUPS, *(f".{extension}" for extension in f"{_CODE} {_MEDIA}".split()))
_BUILD_FILES = ("cname", "dockerfile", "gemfile", "justfile", "makefile", "procfile", "rakefile")


def is_project_top(folder: str) -> bool:
    """Whether its name is that of a project, which whoever copies it may choose."""
    if _holds(folder, [*VERSION_CONTROL, *_MANIFESTS.split()]):
        return True
    if not _holds(folder, _TOP_FILES.split()):
        return False
    # What lies in a home folder or at the top of a disk makes no project of all below it.
    home = os.path.expanduser("~")
    while (folder := os.path.dirname(folder)) not in (home, os.path.dirname(folder)):
        if _holds(folder, [*VERSION_CONTROL, *_MANIFESTS.split(), *_TOP_FILES.split()]):
            return False
    return True


def form_of_path(path: str, is_top: Callable[[str], bool] = is_project_top) -> str:
    if path.lower().endswith(".haiku"):
        return "haiku"
    folder, name = os.path.split(os.path.abspath(path))
    named = _says_haiku(name) or (_says_haiku(os.path.basename(folder)) and not is_top(folder))
    if not named or not _is_named_like_text(name) or is_supporting_file(path):
        return AUTO
    return AUTO if _is_among_templates(folder, is_top) else "haiku"


def is_about_project(path: str) -> bool:
    """A README, a licence, a changelog or the like."""
    return bool(re.match(_ABOUT_THE_PROJECT, os.path.basename(path)))


def is_supporting_file(path: str) -> bool:
    """One that stands beside poems: a README, a template, a section's index, an error page."""
    name = os.path.basename(path).lower()
    if name.startswith("index."):
        # That of autumn-haiku/ is one poem's page, and that of haiku/ is a list of them.
        folder = os.path.basename(os.path.dirname(os.path.abspath(path)))
        if not _says_haiku(folder) or re.fullmatch(r"(?i)[\W\d_]*haiku|.*haikus", folder):
            return True
    return is_about_project(path) or is_configuration(path) or bool(re.match(_PART_OF_A_SITE, name))


def is_configuration(path: str) -> bool:
    """YAML that a tool reads, such as a workflow."""
    if extension_of(path) not in (".yml", ".yaml"):
        return False
    folder, name = os.path.split(os.path.abspath(path).lower())
    return os.path.basename(folder) == "workflows" or bool(re.fullmatch(_CONFIGURATION, name))


def is_never_verse(path: str) -> bool:
    """Source code, a picture or a backup."""
    name = os.path.basename(path).lower()
    return name in _BUILD_FILES or name.endswith(_NOT_VERSE)


def extension_of(path: str) -> str:
    """In lower case. "2024.01.05" and "Mr. Frost" have none."""
    extension = os.path.splitext(path)[1].lower()
    return extension if extension[1:].isalnum() and not extension[1:].isdecimal() else ""


def _says_haiku(name: str) -> bool:
    return "aiku" in name.lower() and bool(re.search(_HAIKU, name))


def _is_named_like_text(name: str) -> bool:
    if format_of(name):
        return True
    return extension_of(name) in ("", *_OTHER_TEXT) and not is_never_verse(name)


def _is_among_templates(folder: str, is_top: Callable[[str], bool]) -> bool:
    passed = []
    for _ in range(_FARTHEST_TEMPLATE_FOLDER):
        passed.append(folder)
        folder, name = os.path.split(folder)
        if re.fullmatch(_TEMPLATE_FOLDER, name.lower()):
            return not any(map(is_top, passed))
    return False


def _holds(folder: str, names: Iterable[str]) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in names)
